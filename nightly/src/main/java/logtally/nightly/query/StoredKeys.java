package logtally.nightly.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.ShuffleLine;

/** A key as the tallies spell it, with a char for each byte, so that strings hash and sort as the keys do. */
public final class StoredKeys {
    private StoredKeys() {}

    public static String of(List<byte[]> fields) {
        ByteBuilder escaped = new ByteBuilder();
        for (int field = 0; field < fields.size(); field++) {
            if (field > 0) {
                escaped.appendByte(Keys.FIELD_JOINER);
            }
            Keys.escape(Span.of(fields.get(field)), escaped);
        }
        return new String(escaped.bytes(), 0, escaped.length(), ISO_8859_1);
    }

    public static List<byte[]> fieldsOf(String key, int count) {
        Span bytes = bytesOf(key);
        List<byte[]> fields = new ArrayList<>(count);
        ByteBuilder field = new ByteBuilder();
        for (int at = 0; fields.size() < count; ) {
            at = Keys.unescapeField(bytes.bytes, at, bytes.to, field.clear());
            fields.add(field.toArray());
        }
        return fields;
    }

    /** How the stored lines of the key begin, and no others. */
    static Span startOfLines(String key) {
        return bytesOf(key + (char) ShuffleLine.TAB);
    }

    private static Span bytesOf(String key) {
        return Span.of(key.getBytes(ISO_8859_1));
    }

    /** The key with an hour as one more field. */
    static String withHour(String key, int hour) {
        return key + (char) Keys.FIELD_JOINER + hourField(hour);
    }

    /** As the field {@code hour} has it. */
    public static String hourField(int hour) {
        return (hour < 10 ? "0" : "") + hour;
    }
}
