package logtally.core.table;

import java.util.Arrays;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/**
 * An arena of keys in pages, so that millions of keys are a few objects and growing copies nothing.
 *
 * <p>An entry is a word of payload, a word holding its period and length, and the key padded with zeros to whole
 * words. It is known by an address that counts words and is never 0.
 */
public final class Entries {
    /** A table must be drained before it reaches this size. Its int addresses would overflow at twice as much. */
    public static final long MAX_BYTES = 8L << 30;

    /** How many entries are worth prefetching together. */
    public static final int PREFETCHED = 64;

    static final int KEY_OFFSET = 2 * Long.BYTES;

    private static final int PAGE_WORD_BITS = 15;
    private static final int PAGE_BYTES = Long.BYTES << PAGE_WORD_BITS;
    /** Many arenas never hold more than a few keys. */
    private static final int FIRST_PAGE_BYTES = 8 << 10;

    private static final int CACHE_LINE = 64;
    private static final byte[] NO_PAGE = new byte[CACHE_LINE];

    static {
        // Address 0 then matches no key, so lookups need not test for it.
        Bytes.putWord(NO_PAGE, Long.BYTES, shape(0, -1));
    }

    /** Pages after {@link #page} are spare, from before the last {@link #clear}. A huge key has a page to itself. */
    private byte[][] pages = {NO_PAGE, NO_PAGE};

    /** How much of each earlier page is used. */
    private int[] ends = new int[pages.length];

    private int page;
    private int room;
    private int used;
    private long retained;

    /** Packs a period and a key's length, as they are stored after the payload. */
    static long shape(int period, int length) {
        return ((long) period << Integer.SIZE) | length;
    }

    public int append(int period, byte[] key, int from, int to) {
        int length = to - from;
        int size = sizeOf(length);
        if (size > room - used) {
            turnPage(size);
        }
        byte[] bytes = pages[page];
        Bytes.putWord(bytes, used + size - Long.BYTES, 0);
        Bytes.putWord(bytes, used, 0);
        Bytes.putWord(bytes, used + Long.BYTES, shape(period, length));
        System.arraycopy(key, from, bytes, used + KEY_OFFSET, length);
        int address = (page << PAGE_WORD_BITS) | (used / Long.BYTES);
        used += size;
        retained += size;
        return address;
    }

    private static int sizeOf(int keyLength) {
        return KEY_OFFSET + ((keyLength + Long.BYTES - 1) & -Long.BYTES);
    }

    /** The entry that was appended next, or 0 after the last. The first comes after 0. */
    int after(int address) {
        int ofPage = address >>> PAGE_WORD_BITS;
        int end = address == 0 ? 0 : offsetOf(address) + sizeOf((int) shapeOf(address));
        if (address != 0 && end < (ofPage == page ? used : ends[ofPage])) {
            return (ofPage << PAGE_WORD_BITS) | (end / Long.BYTES);
        }
        return ofPage == page ? 0 : (ofPage + 1) << PAGE_WORD_BITS;
    }

    private void turnPage(int size) {
        ends[page] = used;
        retained += room - used;
        if (++page == pages.length) {
            pages = Arrays.copyOf(pages, 2 * page);
            Arrays.fill(pages, page, pages.length, NO_PAGE);
            ends = Arrays.copyOf(ends, pages.length);
        }
        room = Math.max(size, page == 1 ? FIRST_PAGE_BYTES : PAGE_BYTES);
        if (pages[page].length != room + Bytes.SLACK) {
            pages[page] = new byte[room + Bytes.SLACK];
        }
        used = 0;
    }

    /** Forgets all entries, and keeps the pages that they took for the next ones. */
    public void clear() {
        Arrays.fill(pages, page + 1, pages.length, NO_PAGE);
        page = 0;
        room = 0;
        used = 0;
        retained = 0;
    }

    public long retainedBytes() {
        return retained;
    }

    byte[] pageOf(int address) {
        return pages[address >>> PAGE_WORD_BITS];
    }

    static int offsetOf(int address) {
        return (address & ((1 << PAGE_WORD_BITS) - 1)) * Long.BYTES;
    }

    /**
     * Java has no prefetch, so this reads the start of each entry. An address may be 0. The caller must store
     * the result, or the compiler would drop the loads.
     */
    int prefetch(int[] addresses, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            byte[] bytes = pageOf(addresses[i]);
            sum += bytes[offsetOf(addresses[i])] + bytes[offsetOf(addresses[i]) + CACHE_LINE - 1];
        }
        return sum;
    }

    /**
     * As {@link #prefetch}, for both ends of the entries whose addresses are in the low halves of some sorted items. Those
     * lie all over the arena. Takes as many as fit in {@code scratch}, and returns the place after the last.
     */
    public int prefetchSorted(long[] items, int from, int to, int[] scratch) {
        int count = Math.min(scratch.length, to - from);
        for (int i = 0; i < count; i++) {
            scratch[i] = (int) items[from + i];
        }
        int sum = prefetch(scratch, 0, count);
        for (int i = 0; i < count; i++) {
            sum += pageOf(scratch[i])[offsetOf(scratch[i]) + KEY_OFFSET + (int) shapeOf(scratch[i])];
        }
        scratch[0] = sum;
        return from + count;
    }

    public long payload(int address) {
        return Bytes.word(pageOf(address), offsetOf(address));
    }

    public void setPayload(int address, long payload) {
        Bytes.putWord(pageOf(address), offsetOf(address), payload);
    }

    void incrementAll(int[] addresses, int count, long step) {
        for (int i = 0; i < count; i++) {
            byte[] bytes = pageOf(addresses[i]);
            int offset = offsetOf(addresses[i]);
            Bytes.putWord(bytes, offset, Bytes.word(bytes, offset) + step);
        }
    }

    long shapeOf(int address) {
        return Bytes.word(pageOf(address), offsetOf(address) + Long.BYTES);
    }

    public int period(int address) {
        return (int) (shapeOf(address) >> Integer.SIZE);
    }

    public Span key(int address, Span into) {
        int from = offsetOf(address) + KEY_OFFSET;
        return into.set(pageOf(address), from, from + (int) shapeOf(address));
    }

    boolean holds(int address, int period, byte[] key, int from, int to) {
        byte[] bytes = pageOf(address);
        int stored = offsetOf(address) + KEY_OFFSET;
        int length = to - from;
        return Bytes.word(bytes, stored - Long.BYTES) == shape(period, length)
                && Bytes.equal(bytes, stored, key, from, length);
    }
}
