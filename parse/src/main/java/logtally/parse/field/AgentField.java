package logtally.parse.field;

import java.util.function.BooleanSupplier;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** A user agent with its spaces back. IIS writes them as {@code +}, CloudFront as {@code %20}, and once as {@code %2520}. */
public final class AgentField extends Field {
    private static final byte[] SPACE = {'%', '2', '0'};
    private static final byte[] SPACE_ENCODED_TWICE = {'%', '2', '5', '2', '0'};

    private final Field written;
    private final BooleanSupplier plusIsSpace;
    private final ByteBuilder decoded = new ByteBuilder();

    public AgentField(Field written, BooleanSupplier plusIsSpace) {
        this.plusIsSpace = plusIsSpace;
        this.written = written;
    }

    @Override
    public Span text() {
        Span text = written.text();
        if (text.isNone()) {
            return text;
        }
        byte[] bytes = text.bytes;
        byte[] out = decoded.clear().reserve(text.length());
        boolean decodesPlus = plusIsSpace.getAsBoolean();
        int length = 0;
        int at = text.from;
        while (at < text.to) {
            int escape = bytes[at] == '%' ? encodedSpace(bytes, at, text.to) : 0;
            out[length++] = escape > 0 || (decodesPlus && bytes[at] == '+') ? (byte) ' ' : bytes[at];
            at += Math.max(escape, 1);
        }
        return value.set(out, 0, length);
    }

    /** The length of the encoded space at that place, or 0 if there is none. */
    private static int encodedSpace(byte[] bytes, int at, int to) {
        if (Values.startsWith(bytes, at, to, SPACE)) {
            return SPACE.length;
        }
        return Values.startsWith(bytes, at, to, SPACE_ENCODED_TWICE) ? SPACE_ENCODED_TWICE.length : 0;
    }
}
