package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.mapper.dialect.Field;

/** Gives an aliased field the meaning of its common name, so that it adds up with an access log's own. */
public final class CommonNames {
    /** What a proxy lists for a client that it will not name. */
    private static final byte[] UNKNOWN = "unknown".getBytes(US_ASCII);

    private CommonNames() {}

    /** The field itself, unless the name is one that stands for only a part of a value. */
    public static Field as(String name, Field field) {
        switch (name) {
            case "client":
                Address address = new Address();
                return new Start(field, text -> endOfFirstAddress(text, address));
            case "host":
                return new Start(field, text -> Address.withoutPort(text.bytes, text.from, text.to));
            case "path":
                return new Start(field, text -> Bytes.indexOf(text.bytes, text.from, text.to, '?'));
            default:
                return field;
        }
    }

    /** Text that only has a comma in it, such as a customer's name, stays whole. */
    private static int endOfFirstAddress(Span text, Address address) {
        int end = Bytes.indexOf(text.bytes, text.from, text.to, ',');
        if (end == text.to) {
            return end;
        }
        while (end > text.from && text.bytes[end - 1] == ' ') {
            end--;
        }
        boolean isList =
                address.parseClient(text) || Arrays.equals(text.bytes, text.from, end, UNKNOWN, 0, UNKNOWN.length);
        return isList ? end : text.to;
    }

    private static final class Start extends Field {
        private final Field whole;
        private final ToIntFunction<Span> end;

        Start(Field whole, ToIntFunction<Span> end) {
            this.whole = whole;
            this.end = end;
        }

        @Override
        public Span text() {
            Span text = whole.text();
            return value.set(text.bytes, text.from, end.applyAsInt(text));
        }
    }
}
