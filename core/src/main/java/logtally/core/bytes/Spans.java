package logtally.core.bytes;

/**
 * A reusable list of ranges in one array, which has {@link Bytes#SLACK} after each. Work on it goes a step at a time
 * for all ranges, in loops that are small enough for the JIT to compile early and for the processor to run ahead in.
 */
public final class Spans {
    public byte[] bytes = new byte[Bytes.SLACK];

    /** Range i is {@code bytes[from[i]..to[i])}. */
    public int[] from = {};

    public int[] to = {};
    public int size;

    /** Empties the list, and makes room for so many ranges. */
    public Spans reset(byte[] newBytes, int capacity) {
        if (from.length < capacity) {
            from = new int[Math.max(capacity, 2 * from.length)];
            to = new int[from.length];
        }
        bytes = newBytes;
        size = 0;
        return this;
    }

    public void add(int start, int end) {
        set(size++, start, end);
    }

    public void set(int index, int start, int end) {
        from[index] = start;
        to[index] = end;
    }
}
