package logtally.core.table;

import java.util.SplittableRandom;
import logtally.core.bytes.Bytes;

/**
 * Sorts entries by a leading number and then by key, with a three-way quicksort on eight bytes at a time. The bytes
 * being compared are cached beside the addresses, so long common prefixes are read once. Keys hold no NUL.
 */
public final class EntrySorter {
    private static final int INSERTION_LIMIT = 16;
    private static final int NEARLY_SORTED_MOVES = 4;
    /** So that a little disorder among the first items does not end the attempt. */
    private static final int SPARE_MOVES = 256;
    /** The depth at which the cache holds the leading numbers. */
    private static final int LEADING = -Long.BYTES;

    private final Entries entries;
    private final long[] items;
    private final int cache;
    /** Pivots are random, so no input is slow on purpose. */
    private final SplittableRandom random = new SplittableRandom();

    private EntrySorter(Entries entries, long[] items, int count) {
        this.entries = entries;
        this.items = items;
        this.cache = count;
    }

    /** {@code items[0..count)} have addresses in their low halves; {@code items[count..2 count)} the leading numbers. */
    public static void sort(Entries entries, long[] items, int count) {
        EntrySorter sorter = new EntrySorter(entries, items, count);
        if (!sorter.sortIfNearlySorted(count)) {
            sorter.sort(0, count, LEADING);
        }
    }

    /** Gives up once the items have moved more than a few places each, leaving them in some order. */
    private boolean sortIfNearlySorted(int count) {
        long movesLeft = SPARE_MOVES;
        for (int next = 1; next < count; next++) {
            movesLeft += NEARLY_SORTED_MOVES - insert(0, next, LEADING);
            if (movesLeft < 0) {
                return false;
            }
        }
        return true;
    }

    /** Recurses into the smaller parts and loops on the largest, so the stack stays shallow whatever the keys. */
    private void sort(int first, int end, int firstDepth) {
        int from = first;
        int to = end;
        int depth = firstDepth;
        while (to - from > INSERTION_LIMIT) {
            long pivot = pivot(from, to);
            int less = moveToFront(from, to, pivot);
            // The pivot's equals are set apart only once they are the least, so that most rounds take one pass.
            int greater = less > from ? less : moveLeastToFront(from, to, pivot);
            int equalEnd = descend(less, greater, depth, pivot) ? greater : less;
            int largest = Math.max(equalEnd - less, Math.max(less - from, to - greater));
            if (equalEnd - less == largest) {
                sort(from, less, depth);
                sort(greater, to, depth);
                from = less;
                to = equalEnd;
                depth += Long.BYTES;
                continue;
            }
            sort(less, equalEnd, depth + Long.BYTES);
            if (less - from == largest) {
                sort(greater, to, depth);
                to = less;
            } else {
                sort(from, less, depth);
                from = greater;
            }
        }
        insertionSort(from, to, depth);
    }

    private long pivot(int from, int to) {
        long a = items[cache + random.nextInt(from, to)];
        long b = items[cache + ((from + to) >>> 1)];
        long c = items[cache + from];
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }

    /** Moves the items below {@code bound} to the front and returns their end. It always swaps, to spare a branch. */
    private int moveToFront(int from, int to, long bound) {
        int end = from;
        for (int at = from; at < to; at++) {
            long word = items[cache + at];
            swap(at, end);
            end += word < bound ? 1 : 0;
        }
        return end;
    }

    private int moveLeastToFront(int from, int to, long least) {
        return least == Long.MAX_VALUE ? to : moveToFront(from, to, least + 1);
    }

    /** Caches the next eight bytes of items that are equal so far; false if there is nothing left to order. */
    private boolean descend(int from, int to, int depth, long equalWord) {
        if (to - from < 2 || endsKey(equalWord, depth)) {
            return false;
        }
        for (int at = from; at < to; at++) {
            items[cache + at] = wordAt((int) items[at], depth + Long.BYTES);
        }
        return true;
    }

    private static boolean endsKey(long word, int depth) {
        return depth != LEADING && (byte) word == 0;
    }

    /** Eight bytes of a key, as a signed number in their order. */
    private long wordAt(int address, int depth) {
        if (depth >= (int) entries.shapeOf(address)) {
            return Long.MIN_VALUE;
        }
        long word = Bytes.word(entries.pageOf(address), Entries.offsetOf(address) + Entries.KEY_OFFSET + depth);
        return Bytes.sortable(word);
    }

    private void insertionSort(int from, int to, int depth) {
        for (int next = from + 1; next < to; next++) {
            insert(from, next, depth);
        }
    }

    /** Moves an item back to its place among the sorted ones before it, and returns how far. */
    private int insert(int from, int item, int depth) {
        int at = item;
        for (; at > from && comesBefore(at, at - 1, depth); at--) {
            swap(at, at - 1);
        }
        return item - at;
    }

    private boolean comesBefore(int left, int right, int firstDepth) {
        long leftWord = items[cache + left];
        long rightWord = items[cache + right];
        for (int depth = firstDepth; leftWord == rightWord && !endsKey(leftWord, depth); ) {
            depth += Long.BYTES;
            leftWord = wordAt((int) items[left], depth);
            rightWord = wordAt((int) items[right], depth);
        }
        return leftWord < rightWord;
    }

    private void swap(int left, int right) {
        long item = items[left];
        items[left] = items[right];
        items[right] = item;
        long word = items[cache + left];
        items[cache + left] = items[cache + right];
        items[cache + right] = word;
    }
}
