package logtally.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.detect.FormatDetection;
import logtally.parse.detect.Formats;
import logtally.parse.detect.TimeDetection;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** A scanner of one format, with the means to try lines on it. */
public final class Trial {
    public static final Source SOURCE = new Source(
            "test.log",
            URI.create("file:/test.log"),
            1,
            Instant.parse("2025-06-01T00:00:00Z").toEpochMilli());

    public final LineScanner scanner;
    public final TimeRules rules;
    private final @Nullable String timeField;

    public Trial(String logFormat) {
        this(logFormat, options -> {});
    }

    public Trial(String logFormat, Consumer<Parsing.Builder> more) {
        Parsing.Builder options = new Parsing.Builder();
        options.logFormat = logFormat;
        more.accept(options);
        Formats formats = formats(options);
        formats.check(formats.named(logFormat).spec);
        scanner = formats.named(logFormat).scanner("");
        timeField = options.timeField;
        rules = TimeRules.of(options.build());
    }

    public static Formats formats(Parsing.Builder options) {
        return new Formats(options.build(), Reading.DEFAULT);
    }

    /** The first sample of a built-in format. */
    public static String sampleOf(String name) {
        return Catalogue.fileOf(name).samples().get(0).text;
    }

    /** The dialect of a file with this content, or null. */
    public static @Nullable Dialect detect(String content) {
        Dialect dialect = new FormatDetection(formats(new Parsing.Builder()), SOURCE, head(content)).dialect();
        return dialect.isLines() ? null : dialect;
    }

    /** The same for a question that needs the time, with these options. */
    public static Dialect dated(String content, Parsing.Builder options) {
        Formats formats = formats(options);
        return new TimeDetection(formats, SOURCE)
                .dated(new FormatDetection(formats, SOURCE, head(content)).dialect(), head(content));
    }

    public static String formatOf(String content) {
        Dialect dialect = detect(content);
        return dialect == null ? "none" : dialect.label;
    }

    public static Head head(String content) {
        return new Head((content + "\n").getBytes(UTF_8), 0, true, true);
    }

    public Field field(String name) {
        return requireNonNull(scanner.field(name), name);
    }

    public Trial after(String header) {
        Span line = Span.of(header);
        assertThat(scanner.isHeader(line.bytes, line.from, line.to, 0)).isTrue();
        scanner.readHeader(line.bytes, line.from, line.to);
        return this;
    }

    public boolean scan(String line) {
        Span text = Span.of("\"\\" + line + "\" ] 1 \"");
        return scanner.scan(text.bytes, 2, text.to - 7); // What stands around a line must not matter.
    }

    /** The fields, named with commas, of a line that must fit; joined with bars. */
    public String read(String names, String line) {
        List<Field> fields = Stream.of(names.split(",")).map(this::field).toList();
        assertThat(scan(line)).as(() -> line + ": " + scanner.fault()).isTrue();
        return fields.stream()
                .map(Field::text)
                .map(text -> Printable.decode(text.bytes, text.from, text.to))
                .collect(joining("|"));
    }

    public String number(String name, String line) {
        read(name, line);
        Decimal number = new Decimal();
        Field.Numeric found = field(name).number(field(name).text(), number);
        return found == Field.Numeric.NUMBER ? number.toString() : found.name();
    }

    public String time(String line) {
        LineTime time = timeField == null ? scanner.time(rules) : scanner.timeIn(field(timeField), rules);
        scanner.begin(SOURCE, new Block());
        time.begin(SOURCE);
        assertThat(scan(line)).as(() -> line + ": " + scanner.fault()).isTrue();
        return clock(time);
    }

    public static String clock(LineTime time) {
        long seconds = time.seconds();
        return seconds == LineTime.NO_TIME
                ? time.fault()
                : LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).toString();
    }

    /** Why a line that must not fit does not. */
    public String fault(String line) {
        assertThat(scan(line)).as(line).isFalse();
        return scanner.fault();
    }
}
