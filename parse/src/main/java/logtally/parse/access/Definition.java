package logtally.parse.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.field.AddressPart;
import logtally.parse.field.ClientAddress;
import logtally.parse.field.SumField;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** A name that a {@link FormatRow} works out from its own fields: a common name, or a half of {@code address:port}. */
final class Definition {
    private static final int MILLISECOND_PLACES = 3;

    enum Kind {
        /** The field as it is. */
        SAME,
        /** In the one spelling of clients. */
        CLIENT,
        /** Of {@code address:port}. */
        ADDRESS,
        PORT,
        /** Of {@code host[:port]}. */
        HOST,
        /** Of an absolute URL. */
        URL_HOST,
        /** Of an absolute URL, or of the {@code host:port} that a forward proxy is asked to connect to. */
        TARGET_HOST,
        /** Seconds, of a field in milliseconds. */
        FROM_MILLIS,
        /** Seconds from the first field's epoch to the second's. */
        INTERVAL,
        /** An {@link AlbDuration} of three fields. */
        SUM_OF_STEPS
    }

    private final String name;
    private final Kind kind;
    private final String[] sources;

    /** Where the kind takes one field, that is the first of the sources that the pattern has. */
    Definition(String name, Kind kind, String... sources) {
        this.name = name;
        this.kind = kind;
        this.sources = sources.clone();
    }

    /** Does nothing for a pattern that lacks the sources. */
    void addTo(AccessScanner scanner) {
        List<Field> found = new ArrayList<>();
        for (String source : sources) {
            Field field = scanner.field(source);
            if (field != null) {
                found.add(field);
            }
        }
        if (found.size() >= (kind == Kind.INTERVAL ? 2 : 1)) {
            scanner.define(name, of(found, scanner));
        }
    }

    private Field of(List<Field> fields, AccessScanner scanner) {
        Field first = fields.get(0);
        switch (kind) {
            case CLIENT:
                return ClientAddress.ofHosts(first);
            case ADDRESS:
                return new AddressPart(first, AddressPart.Part.ADDRESS);
            case PORT:
                return new AddressPart(first, AddressPart.Part.PORT);
            case HOST:
                return new AddressPart(first, AddressPart.Part.HOST);
            case URL_HOST:
                return new AddressPart(new UrlPart(first, UrlPart.Part.AUTHORITY), AddressPart.Part.HOST);
            case TARGET_HOST:
                return new AddressPart(new Target(first), AddressPart.Part.HOST);
            case FROM_MILLIS:
                return new SumField(MILLISECOND_PLACES, first);
            case INTERVAL:
                return new Interval(first, fields.get(1));
            case SUM_OF_STEPS:
                Field created = Objects.requireNonNullElse(scanner.field("request_creation_time"), new Field());
                return new AlbDuration(created, scanner.get("time"), fields.toArray(new Field[0]));
            default:
                return first;
        }
    }

    private static final class Target extends Field {
        private final Field url;
        private final Field authority;

        Target(Field url) {
            this.url = url;
            authority = new UrlPart(url, UrlPart.Part.AUTHORITY);
        }

        @Override
        public Span text() {
            Span text = url.text();
            int port = Bytes.lastIndexOf(text.bytes, text.from, text.to, ':') + 1;
            boolean isHostAndPort = port > text.from
                    && Values.skipDigits(text.bytes, port, text.to) == text.to
                    && Values.find(text.bytes, text.from, text.to, '/') == text.to;
            return isHostAndPort ? text : authority.text();
        }
    }

    private static final class Interval extends Field {
        private final Field start;
        private final Field end;
        private final Decimal negatedStart = new Decimal();
        private final Decimal seconds = new Decimal();
        private final ByteBuilder digits = new ByteBuilder();

        Interval(Field start, Field end) {
            this.start = start;
            this.end = end;
        }

        @Override
        public Span text() {
            digits.clear().appendByte('-').append(start.text());
            if (!negatedStart.parse(digits.into(value)) || !seconds.parse(end.text())) {
                return value.setNone();
            }
            seconds.add(negatedStart);
            return seconds.appendTo(digits.clear()).into(value);
        }
    }
}
