package logtally.parse.time;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Values;

/**
 * The time of a record with free names, as in JSON and CSV: {@code --time-field}, or else the first of the usual names
 * that holds one. A {@code date} and a {@code time} of day are read together.
 */
public final class NamedTime implements LineTime {
    private static final List<String> USUAL_NAMES = List.of("time", "timestamp", "@timestamp", "ts", "date");

    private final TimeInField[] readers;
    /** Which of them gave the last time. */
    private int last;

    public NamedTime(Parsing parsing, Function<String, Field> fieldByName, String details) {
        List<TimeInField> candidates = new ArrayList<>();
        for (String name : names(parsing)) {
            Field field = fieldByName.apply(name);
            if (parsing.timeField == null && name.equals("date")) {
                Field withClock = new DateWithClock(field, fieldByName.apply("time"));
                candidates.add(new TimeInField(parsing, withClock, Times.Style.LOCAL, details));
            }
            candidates.add(new TimeInField(parsing, field, Times.Style.LOCAL, details));
        }
        readers = candidates.toArray(new TimeInField[0]);
    }

    private static List<String> names(Parsing parsing) {
        return parsing.timeField == null ? USUAL_NAMES : List.of(parsing.timeField);
    }

    /** The names in the data of which any one would give the time. */
    public static List<String> namesInData(Parsing parsing) {
        return names(parsing).stream().map(name -> unaliased(parsing, name)).collect(toList());
    }

    private static String unaliased(Parsing parsing, String name) {
        String target = name;
        for (int left = parsing.aliases.size(); left > 0; left--) {
            target = parsing.aliases.getOrDefault(target, target);
        }
        return target;
    }

    /** As {@link Times#detailsOf}, for the rows that a fresh scanner finds. */
    public static String detailsOf(Parsing parsing, Source source, LineScanner scanner, HeadRows rows) {
        NamedTime time = new NamedTime(
                parsing, name -> Objects.requireNonNullElse(scanner.field(unaliased(parsing, name)), new Field()), "");
        List<String> dates = new ArrayList<>();
        // Only dates that need an order are worth reading the whole head for.
        while (rows.next() && (rows.number() <= HeadRows.TELLING || !dates.isEmpty())) {
            if (scanner.scan(rows.bytes, rows.from(), rows.to())) {
                time.addDateThatNeedsOrder(dates);
            }
        }
        return Times.detailsOf(parsing, source, dates);
    }

    private void addDateThatNeedsOrder(List<String> dates) {
        for (TimeInField reader : readers) {
            if (reader.needsOrder()) {
                dates.add(reader.field.text().toString());
                return;
            }
            if (reader.seconds() != NO_TIME) {
                return;
            }
        }
    }

    @Override
    public void begin(Source source) {
        for (TimeInField reader : readers) {
            reader.begin(source);
        }
    }

    @Override
    public long seconds() {
        for (int index = 0; index < readers.length; index++) {
            TimeInField reader = readers[index];
            Span text = reader.field.text();
            if (text.length() > 1 && (readers.length == 1 || !isClock(text))) {
                long seconds = reader.secondsOf(text);
                if (seconds != NO_TIME || onlyClockIsWrong(reader)) {
                    last = index;
                    return seconds;
                }
            }
        }
        return NO_TIME;
    }

    /** Then the date must not be tried alone, which would move the line to midnight. */
    private static boolean onlyClockIsWrong(TimeInField reader) {
        return reader.field instanceof DateWithClock && reader.fits(((DateWithClock) reader.field).atMidnight());
    }

    @Override
    public int offset() {
        return readers[last].offset();
    }

    @Override
    public String fault() {
        String fault = null;
        for (int index = readers.length - 1; index >= 0; index--) {
            Span text = readers[index].field.text();
            if (readers.length == 1 || (!text.isNone() && (fault == null || !isClock(text)))) {
                fault = readers[index].fault();
            }
        }
        return fault != null ? fault : "no field called " + String.join(", ", USUAL_NAMES) + "; give --time-field";
    }

    /** A time of day, such as {@code 14:05:09} or {@code 2:05:09.123 PM}. */
    private static boolean isClock(Span text) {
        return text.length() > 2
                && text.length() <= "14:05:09.123456789 +01:00".length()
                && (text.bytes[text.from + 1] == ':' || text.bytes[text.from + 2] == ':');
    }

    /** Has a value only where the second field is a time of day. */
    private static final class DateWithClock extends Field {
        private final Field date;
        private final Field clock;
        private final Span trimmed = new Span();
        private final ByteBuilder both = new ByteBuilder();

        DateWithClock(Field date, Field clock) {
            this.date = date;
            this.clock = clock;
        }

        @Override
        public Span text() {
            Span day = date.text();
            Span time = Values.trim(trimmed.set(clock.text()));
            return hasValue(day) && isClock(time)
                    ? both.clear().append(day).appendByte(' ').append(time).into(value)
                    : value.setNone();
        }

        Span atMidnight() {
            return both.clear().append(date.text()).append(" 00:00").into(value);
        }
    }
}
