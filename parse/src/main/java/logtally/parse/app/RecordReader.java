package logtally.parse.app;

import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.template.LineReader;
import logtally.parse.time.StampFinder;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** One way in which the first line of an application's record may be written. For one thread. */
abstract class RecordReader implements LineReader {
    /** Every reader has {@code time} and {@code message}. */
    final Map<String, Field> fields = new LinkedHashMap<>();

    final Span record = new Span();

    final Field firstLine = new Field() {
        @Override
        public Span text() {
            return value.set(record.bytes, record.from, Lines.endOfFirst(record.bytes, record.from, record.to));
        }
    };

    /** Whether the line opens in this way, however it goes on. */
    abstract boolean opens(byte[] bytes, int from, int to);

    /** What finds the time, or null if the line's time must be searched for. */
    abstract @Nullable StampFinder stamps();

    @Override
    public final Map<String, Field> fields() {
        return fields;
    }

    /** The current record's value of that name, or none. */
    final Span text(String name) {
        Field field = fields.get(name);
        return field == null ? new Span() : field.text();
    }

    @Override
    public LineTime readTime(Field field, TimeRules rules) {
        if (!field.equals(fields.get(LoggerTemplates.TIME))) {
            return Times.of(rules, field);
        }
        StampFinder stamps = stamps();
        boolean searches = stamps == null || (rules.pattern != null && !rules.pattern.equals(stamps.spelling));
        return stamps == null || searches ? Times.inLine(rules, firstLine) : stamps.time(rules, field);
    }

    /** A field that the reader sets itself. */
    final Span define(String name) {
        Field field = new Field();
        fields.put(name, field);
        return field.value;
    }
}
