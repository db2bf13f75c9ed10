package logtally.parse.envelope;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dating;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** One format that the text inside a record may have. Its scanner is made when a text first comes to it. For one thread. */
final class InnerFormat {
    /** Two ages of a file, years apart, in milliseconds: a stamp that reads differently at each has no year. */
    private static final long[] AGES = {1_000_000_000_000L, 1_700_000_000_000L};

    final FormatSpec spec;
    private final InnerRecord record;
    /** Null for a format that the file's head did not show. */
    private final @Nullable Dialect dialect;

    private final List<Field> fields = new ArrayList<>();
    private @Nullable LineScanner scanner;
    private @Nullable LineTime time;

    InnerFormat(InnerRecord record, FormatSpec spec, @Nullable Dialect dialect) {
        this.record = record;
        this.spec = spec;
        this.dialect = dialect;
    }

    LineScanner scanner() {
        if (scanner == null) {
            LogFormat format = record.formats.named(dialect == null ? spec.name : dialect.format);
            FormatScanner own = dialect == null ? format.lateScanner() : format.scanner(dialect);
            scanner = HoldingScanner.around(own, format, record.formats, record.depth + 1);
            catchUp();
            begin();
        }
        return scanner;
    }

    /** Asks the scanner, if it has been made, for what has been asked of the record. */
    void catchUp() {
        if (scanner == null) {
            return;
        }
        for (InnerRecord.Name name : record.asked.subList(fields.size(), record.asked.size())) {
            Field field = !name.looksIntoText && isText()
                    ? null
                    : name.looksIntoText ? scanner.field(name.text) : scanner.outerField(name.text);
            fields.add(field != null ? field : new OptionalField());
        }
        if (time == null && record.rules != null && !isText()) {
            time = scanner.time(dialect == null ? Dating.USUAL : dialect.dating, record.rules);
        }
    }

    /** Whether it only finds fields in a message's text, and is no log of its own with a time and a message. */
    boolean isText() {
        return spec.isHeld;
    }

    void begin() {
        if (scanner != null && record.source != null) {
            scanner.begin(record.source, record.block);
            if (time != null) {
                time.begin(record.source);
            }
        }
    }

    /** Scans the text. For a format that the head did not show, the text must pass the stricter test of detection. */
    boolean reads(Span text) {
        if (dialect != null) {
            return scanner().scan(text.bytes, text.from, text.to);
        }
        return spec.showsSign(text.bytes, text.from, text.to) && scanner().isTypical(text.bytes, text.from, text.to);
    }

    Field field(int index) {
        return fields.get(index);
    }

    @Nullable
    LineTime time() {
        return time;
    }

    /** A cheap look before {@link #isYearless}. */
    boolean mayBeYearless() {
        return dialect == null || dialect.dating.yearless;
    }

    /** Whether the current stamp has taken its year from the age of its file. */
    boolean isYearless() {
        Source source = record.source;
        if (dialect != null || time == null || source == null) {
            return dialect != null && dialect.dating.yearless;
        }
        time.begin(new Source(source.name, source.location, 0, AGES[0]));
        long early = time.seconds();
        time.begin(new Source(source.name, source.location, 0, AGES[1]));
        boolean differs = time.seconds() != early;
        time.begin(source);
        return differs;
    }
}
