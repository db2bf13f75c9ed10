package logtally.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A reusable, growing run of bytes, always with {@link Bytes#SLACK} after it. */
public final class ByteBuilder {
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 2 * Bytes.SLACK;
    private static final int MAX_LONG_DIGITS = 19;

    private byte[] bytes;
    private int length;

    public ByteBuilder() {
        this(Bytes.SLACK);
    }

    public ByteBuilder(int capacity) {
        bytes = new byte[capacity + Bytes.SLACK];
    }

    /** The backing array, good until the next append. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public ByteBuilder clear() {
        length = 0;
        return this;
    }

    /** Takes over an array whose first {@code newLength} bytes are content. It must have slack after them. */
    public ByteBuilder adopt(byte[] array, int newLength) {
        bytes = array;
        length = newLength;
        return this;
    }

    /** Shortens, or takes in bytes written straight into the array after {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    public void dropFirst(int count) {
        if (count > 0) {
            length -= count;
            System.arraycopy(bytes, count, bytes, 0, length);
        }
    }

    /** Makes room for {@code more} bytes and returns the backing array. */
    public byte[] reserve(int more) {
        if (more > bytes.length - Bytes.SLACK - length) {
            grow((long) length + more);
        }
        return bytes;
    }

    private void grow(long needed) {
        if (needed > MAX_CAPACITY) {
            throw new OutOfMemoryError("a value of " + needed + " bytes");
        }
        long capacity = Math.min(MAX_CAPACITY, Math.max(needed, 2L * (bytes.length - Bytes.SLACK)));
        bytes = Arrays.copyOf(bytes, (int) capacity + Bytes.SLACK);
    }

    public ByteBuilder appendByte(int value) {
        reserve(1)[length++] = (byte) value;
        return this;
    }

    public ByteBuilder append(byte[] source, int from, int to) {
        System.arraycopy(source, from, reserve(to - from), length, to - from);
        length += to - from;
        return this;
    }

    public ByteBuilder append(byte[] source) {
        return append(source, 0, source.length);
    }

    public ByteBuilder append(Span span) {
        return append(span.bytes, span.from, span.to);
    }

    /** Appends the text as UTF-8. */
    public ByteBuilder append(String text) {
        return append(text.getBytes(UTF_8));
    }

    /** Appends one character as UTF-8. */
    public ByteBuilder appendCodePoint(int code) {
        if (code < 0x80) {
            return appendByte(code);
        }
        int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        appendByte(0xFF80 >> following | code >> (6 * following));
        for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
            appendByte(0x80 | (code >> shift & 0x3F));
        }
        return this;
    }

    public ByteBuilder appendDecimal(long value) {
        if (value < 0) {
            return append(Long.toString(value));
        }
        int digits = 1;
        for (long bound = 10; digits < MAX_LONG_DIGITS && value >= bound; bound *= 10) {
            digits++;
        }
        byte[] target = reserve(digits);
        long rest = value;
        for (int at = length + digits - 1; at >= length; at--) {
            target[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        length += digits;
        return this;
    }

    /** Points {@code span} at the content and returns it. */
    public Span into(Span span) {
        return span.set(bytes, 0, length);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
