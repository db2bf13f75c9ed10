package logtally.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A reusable view of {@code bytes[from..to)}, with {@link Bytes#SLACK} after it. It may also stand for no value. */
public final class Span {
    /** A field with no value reads as a dash, which is also its key. */
    private static final byte[] NONE = Bytes.padded(new byte[] {'-'});

    public byte[] bytes = NONE;
    public int from;
    public int to = 1;

    public static Span of(byte[] content) {
        return new Span().set(Bytes.padded(content), 0, content.length);
    }

    public static Span of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public Span set(byte[] newBytes, int newFrom, int newTo) {
        if (bytes != newBytes) { // Skips the collector's write barrier, line after line.
            bytes = newBytes;
        }
        from = newFrom;
        to = newTo;
        return this;
    }

    public Span set(Span other) {
        return set(other.bytes, other.from, other.to);
    }

    public Span setNone() {
        return set(NONE, 0, 1);
    }

    public boolean isNone() {
        return bytes == NONE;
    }

    public int length() {
        return to - from;
    }

    public boolean contentEquals(byte[] other, int otherFrom, int otherTo) {
        return Arrays.equals(bytes, from, to, other, otherFrom, otherTo);
    }

    public boolean contentEquals(Span other) {
        return contentEquals(other.bytes, other.from, other.to);
    }

    /** Orders by unsigned bytes, as Hadoop and {@code LC_ALL=C sort} do. */
    public static int compare(Span left, Span right) {
        return Arrays.compareUnsigned(left.bytes, left.from, left.to, right.bytes, right.from, right.to);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(bytes, from, to);
    }

    @Override
    public String toString() {
        return new String(bytes, from, to - from, UTF_8);
    }
}
