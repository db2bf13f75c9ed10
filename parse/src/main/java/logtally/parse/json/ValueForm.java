package logtally.parse.json;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.parse.field.AgentField;
import logtally.parse.field.CommonNames;
import logtally.parse.field.JoinedField;
import logtally.parse.field.SumField;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.Field;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;

/** How a {@link KnownShape} writes a value, and so what turns it into that of a common name. */
enum ValueForm {
    PLAIN,
    MILLISECONDS,
    NANOSECONDS,
    /** A duration with its unit, as {@code 0.25s}. */
    WITH_UNIT,
    /** Two times in nanoseconds, for the duration between them. */
    END_AND_START,
    /** Two values that make a URL. */
    PATH_AND_QUERY,
    CLOCK_AND_DATE,
    /** For the URL's host. */
    ABSOLUTE_URL,
    /** {@code GET /a HTTP/1.1}, for one of its parts. */
    REQUEST_LINE,
    ENCODED_AGENT,
    /** Text, or an array of its bytes, as journald writes what has control characters. */
    TEXT_OR_BYTES,
    /** For the class of an exception in it. */
    STACK_TRACE,
    /** Any value, where the shape leaves out the usual level. */
    MEANS_INFORMATION;

    private static final int MILLISECOND_PLACES = 3;
    private static final int NANOSECOND_PLACES = 9;

    /** {@code second} is for the forms of two values. A line has the value if it has the first. */
    Field read(String name, Member first, Field second) {
        switch (this) {
            case MILLISECONDS:
                return new SumField(MILLISECOND_PLACES, first);
            case NANOSECONDS:
                return new SumField(NANOSECOND_PLACES, first);
            case WITH_UNIT:
                return new Seconds(first);
            case END_AND_START:
                return new Elapsed(second, first);
            case PATH_AND_QUERY:
                return new JoinedField(first, '?', new MissingQuery(first, second));
            case CLOCK_AND_DATE:
                return new JoinedField(second, ' ', first);
            case ABSOLUTE_URL:
                return new UrlPart(first, UrlPart.Part.AUTHORITY);
            case REQUEST_LINE:
                return requireNonNull(new CommonNames(Map.of("request", first)).field(name));
            case ENCODED_AGENT:
                return new AgentField(first, () -> false);
            case TEXT_OR_BYTES:
                return new ByteArray(first);
            case STACK_TRACE:
                return name.equals("root_cause")
                        ? StackTrace.rootCause(first, /* opensWithLogLine= */ false)
                        : StackTrace.exception(first, /* opensWithLogLine= */ false);
            case MEANS_INFORMATION:
                Field level = new Field();
                level.value.set(Span.of("Information"));
                return level;
            default:
                return first;
        }
    }

    /** A query, unless it is empty or the path has it already. */
    private static final class MissingQuery extends Field {
        private final Field path;
        private final Field query;

        MissingQuery(Field path, Field query) {
            this.path = path;
            this.query = query;
        }

        @Override
        public Span text() {
            Span start = path.text();
            Span text = query.text();
            return hasValue(text) && Values.find(start.bytes, start.from, start.to, '?') == start.to
                    ? text
                    : value.setNone();
        }
    }

    private static final class Seconds extends Field {
        private final Field written;
        private final Durations durations = new Durations();
        private final Decimal seconds = new Decimal();
        private final ByteBuilder digits = new ByteBuilder();

        Seconds(Field written) {
            this.written = written;
        }

        @Override
        public Span text() {
            Span text = written.text();
            return durations.parse(text, seconds)
                    ? seconds.appendTo(digits.clear()).into(value)
                    : text;
        }
    }

    private static final class Elapsed extends Field {
        private static final int DIGITS = 19;

        private final Field start;
        private final Field end;
        private final Decimal seconds = new Decimal();
        private final ByteBuilder digits = new ByteBuilder();

        Elapsed(Field start, Field end) {
            this.start = start;
            this.end = end;
        }

        @Override
        public Span text() {
            long from = nanoseconds(start.text());
            long to = nanoseconds(end.text());
            if (from < 0 || to < from) {
                return value.setNone();
            }
            seconds.set(to - from, NANOSECOND_PLACES);
            return seconds.appendTo(digits.clear()).into(value);
        }

        /** Negative for a time in another form, which has whole seconds only. */
        private static long nanoseconds(Span text) {
            if (text.length() != DIGITS || Values.skipDigits(text.bytes, text.from, text.to) < text.to) {
                return -1;
            }
            long number = 0;
            for (int at = text.from; at < text.to; at++) {
                number = number * 10 + text.bytes[at] - '0';
            }
            return number;
        }
    }

    private static final class ByteArray extends Field {
        private final Member written;
        private final ByteBuilder decoded = new ByteBuilder();
        private final ColourCodes colours = new ColourCodes();

        ByteArray(Member written) {
            this.written = written;
        }

        @Override
        public Span text() {
            Span text = written.text();
            if (!written.isArray()) {
                return text;
            }
            decoded.clear();
            int code = -1;
            for (int at = text.from + 1; at < text.to; at++) {
                byte next = text.bytes[at];
                if (Values.isDigit(next)) {
                    code = Math.max(code, 0) * 10 + next - '0';
                } else if (next != ',' && next != ']' && next > ' ') {
                    return text; // A field that was given several times is an array of its values.
                } else if (code >= 0) {
                    decoded.appendByte(code);
                    code = -1;
                }
            }
            return colours.remove(decoded.into(value));
        }
    }
}
