package logtally.parse.names;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.core.toml.TomlSection;
import logtally.parse.field.Address;
import logtally.parse.field.AddressPart;
import logtally.parse.field.AgentField;
import logtally.parse.field.RequestPart;
import logtally.parse.field.SumField;
import logtally.parse.field.UrlPart;
import logtally.parse.field.VirtualHost;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.Field;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;

/** What {@code as} can make of a field. */
enum Conversion {
    /** Of {@code address:port}. */
    ADDRESS,
    PORT,
    /** The value if it is an IP address, else none. */
    IP,
    /** The value if it can be {@code host[:port]}, else none. */
    VIRTUAL_HOST,
    /** Of an absolute URL, or of the {@code host:port} that a forward proxy is asked to connect to. */
    URL_HOST,
    URL_QUERY,
    /** Of a path that the server has decoded. */
    DECODED_PATH,
    /** A query without the {@code ?} that it may start with. */
    UNMARKED_QUERY,
    /** Of {@code GET /a HTTP/1.1}. */
    REQUEST_METHOD,
    REQUEST_URL,
    REQUEST_PROTOCOL,
    /** A user agent with {@code %20} for its spaces. */
    ENCODED_AGENT,
    /** Seconds, of a length of time that has its unit, as {@code 18ms}. */
    SECONDS,
    /** Seconds, of whole milliseconds as IIS writes them or of seconds with a point. */
    TIME_TAKEN,
    /** Text, of an array of its bytes, as journald writes what has control characters. */
    BYTES,
    /** With one space for each line break and the indentation after it. */
    ONE_LINE,
    /** Of a stack trace. */
    EXCEPTION,
    ROOT_CAUSE;

    static Conversion named(String word, TomlSection place) {
        List<String> words = new ArrayList<>();
        for (Conversion conversion : values()) {
            if (conversion.toString().equals(word)) {
                return conversion;
            }
            words.add(conversion.toString());
        }
        throw place.wrong("as", "'as' takes " + String.join(", ", words) + ", not '" + word + "'");
    }

    Field of(Field field) {
        switch (this) {
            case ADDRESS:
                return new AddressPart(field, AddressPart.Part.ADDRESS);
            case PORT:
                return new AddressPart(field, AddressPart.Part.PORT);
            case IP:
                return new IfAddress(field);
            case VIRTUAL_HOST:
                return new VirtualHost(field);
            case URL_HOST:
                return new Authority(field);
            case URL_QUERY:
                return new UrlPart(field, UrlPart.Part.QUERY);
            case DECODED_PATH:
                return new UrlPart(field, UrlPart.Part.LOCAL);
            case UNMARKED_QUERY:
                return new Unmarked(field);
            case REQUEST_METHOD:
                return new RequestPart(field, RequestPart.Part.METHOD);
            case REQUEST_URL:
                return new RequestPart(field, RequestPart.Part.URL);
            case REQUEST_PROTOCOL:
                return new RequestPart(field, RequestPart.Part.PROTOCOL);
            case ENCODED_AGENT:
                return new AgentField(field, () -> false);
            case SECONDS:
                return new Seconds(field);
            case TIME_TAKEN:
                return new TimeTaken(field);
            case BYTES:
                return new ByteArray(field);
            case ONE_LINE:
                return new OneLine(field);
            case EXCEPTION:
                return StackTrace.exception(field, /* opensWithLogLine= */ false);
            default:
                return StackTrace.rootCause(field, /* opensWithLogLine= */ false);
        }
    }

    /** As a format's file spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static final class IfAddress extends Field {
        private final Field written;
        private final Address address = new Address();

        IfAddress(Field written) {
            this.written = written;
        }

        @Override
        public Span text() {
            Span text = written.text();
            return address.parseClient(text) ? text : value;
        }
    }

    private static final class Authority extends Field {
        private final Field url;
        private final Field ofAbsolute;

        Authority(Field url) {
            this.url = url;
            ofAbsolute = new UrlPart(url, UrlPart.Part.AUTHORITY);
        }

        @Override
        public Span text() {
            Span text = url.text();
            int port = Bytes.lastIndexOf(text.bytes, text.from, text.to, ':') + 1;
            boolean isHostAndPort = port > text.from
                    && Values.skipDigits(text.bytes, port, text.to) == text.to
                    && Values.find(text.bytes, text.from, text.to, '/') == text.to;
            return isHostAndPort ? text : ofAbsolute.text();
        }
    }

    private static final class Unmarked extends Field {
        private final Field query;

        Unmarked(Field query) {
            this.query = query;
        }

        @Override
        public Span text() {
            Span text = query.text();
            return text.bytes[text.from] == '?' ? Values.set(value, text.bytes, text.from + 1, text.to) : text;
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
            if (durations.parse(text, seconds)) {
                return seconds.appendTo(digits.clear()).into(value);
            }
            return seconds.parse(text) ? text : value.setNone();
        }
    }

    private static final class TimeTaken extends Field {
        private static final int MILLISECOND_PLACES = 3;

        private final Field written;
        private final Field fromMillis;

        TimeTaken(Field written) {
            this.written = written;
            fromMillis = new SumField(MILLISECOND_PLACES, written);
        }

        @Override
        public Span text() {
            Span text = written.text();
            return Bytes.indexOf(text.bytes, text.from, text.to, '.') < text.to ? text : fromMillis.text();
        }
    }

    private static final class ByteArray extends Field {
        private final Field written;
        private final ByteBuilder decoded = new ByteBuilder();
        private final ColourCodes colours = new ColourCodes();

        ByteArray(Field written) {
            this.written = written;
        }

        @Override
        public Span text() {
            Span text = written.text();
            if (!written.isList()) {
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

    private static final class OneLine extends Field {
        private final Field written;
        private final ByteBuilder line = new ByteBuilder();

        OneLine(Field written) {
            this.written = written;
        }

        @Override
        public Span text() {
            Span text = written.text();
            if (Values.find(text.bytes, text.from, text.to, '\n') == text.to) {
                return text;
            }
            line.clear();
            for (int at = text.from; at < text.to; ) {
                int end = Values.find(text.bytes, at, text.to, '\n');
                Span part = Values.trim(value.set(text.bytes, at, Lines.trimCarriageReturn(text.bytes, at, end)));
                line.append(line.length() > 0 && part.length() > 0 ? " " : "").append(part);
                at = end + 1;
            }
            return line.into(value);
        }
    }
}
