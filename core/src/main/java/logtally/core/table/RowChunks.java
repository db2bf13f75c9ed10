package logtally.core.table;

import java.util.Arrays;
import logtally.core.measure.Accumulator;

/**
 * Lists of rows of words, which grow a chunk at a time. All chunks have one size and lie in pages, so a freed one serves
 * any list and nothing is left for the collector. A list is known by its newest chunk, which is never 0, and its length.
 */
final class RowChunks {
    /** More would waste memory on keys with one line; fewer, time on following links. */
    static final int ROWS = 8;

    private static final int PAGE_CHUNK_BITS = 10;

    private final int width;
    /** The number of the chunk before it in its list, and then its rows. */
    private final int chunkWords;

    private long[][] pages = {};
    private int lastChunk;
    private int firstFree;
    private int chunksInUse;

    RowChunks(int width) {
        this.width = width;
        chunkWords = 1 + ROWS * width;
    }

    /** Returns the new newest chunk of a list, which for an empty one was 0. */
    int extend(int newest) {
        int chunk = firstFree != 0 ? firstFree : ++lastChunk;
        if (firstFree != 0) {
            firstFree = previous(chunk);
        } else if (chunk >>> PAGE_CHUNK_BITS == pages.length) {
            pages = Arrays.copyOf(pages, pages.length + 1);
            pages[pages.length - 1] = new long[chunkWords << PAGE_CHUNK_BITS];
        }
        chunksInUse++;
        pageOf(chunk)[startOf(chunk)] = newest;
        return chunk;
    }

    /** Writes one row of the columns as the nth of the list, which its newest chunk has room for. */
    void put(int newest, int nth, long[][] columns, int row) {
        long[] page = pageOf(newest);
        int at = startOf(newest) + 1 + (nth & (ROWS - 1)) * width;
        for (long[] column : columns) {
            page[at++] = column[row];
        }
    }

    /** Copies the words of one column that are not {@link Accumulator#ABSENT}, in any order, and returns how many. */
    int copyColumn(int newest, int length, int column, long[] into) {
        int count = 0;
        int rows = ((length - 1) & (ROWS - 1)) + 1;
        for (int chunk = newest; chunk != 0; chunk = previous(chunk)) {
            long[] page = pageOf(chunk);
            for (int at = startOf(chunk) + 1 + column; rows > 0; rows--, at += width) {
                into[count] = page[at];
                count += page[at] != Accumulator.ABSENT ? 1 : 0;
            }
            rows = ROWS;
        }
        return count;
    }

    /** How many words there are not {@link Accumulator#ABSENT}. */
    int countInLastColumn(int newest, int length) {
        int count = 0;
        int rows = ((length - 1) & (ROWS - 1)) + 1;
        for (int chunk = newest; chunk != 0; chunk = previous(chunk)) {
            for (; rows > 0; rows--) {
                count += pageOf(chunk)[startOf(chunk) + rows * width] != Accumulator.ABSENT ? 1 : 0;
            }
            rows = ROWS;
        }
        return count;
    }

    void free(int newest) {
        for (int chunk = newest; chunk != 0; chunksInUse--) {
            int before = previous(chunk);
            pageOf(chunk)[startOf(chunk)] = firstFree;
            firstFree = chunk;
            chunk = before;
        }
    }

    private int previous(int chunk) {
        return (int) pageOf(chunk)[startOf(chunk)];
    }

    private long[] pageOf(int chunk) {
        return pages[chunk >>> PAGE_CHUNK_BITS];
    }

    private int startOf(int chunk) {
        return (chunk & ((1 << PAGE_CHUNK_BITS) - 1)) * chunkWords;
    }

    long bytesInUse() {
        return (long) chunksInUse * chunkWords * Long.BYTES;
    }

    /** The free chunks too. */
    long retainedBytes() {
        return (long) lastChunk * chunkWords * Long.BYTES;
    }

    /** Forgets all lists, and keeps the pages that they took for the next ones. */
    void clear() {
        pages = Arrays.copyOf(pages, Math.min(pages.length, (lastChunk >>> PAGE_CHUNK_BITS) + 1));
        lastChunk = 0;
        firstFree = 0;
        chunksInUse = 0;
    }
}
