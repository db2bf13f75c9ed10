package logtally.formats.table;

import java.nio.ByteBuffer;
import logtally.core.bytes.Bytes;

/**
 * Reads Parquet's levels and dictionary ids, which come in runs: one number repeated, or several packed in bits. With
 * parquet-java's column reader in its place, decoding was half of the work of a question on two columns.
 */
final class ParquetRuns {
    private static final int VARINT_BITS = 7;

    private final byte[] bytes;
    private final int end;
    private final int width;
    private final int mask;

    /** Where the next run starts. */
    private long at;

    private long leftInRun;
    private int repeated;

    /** The bit offset of the next number in a packed run; negative in a run of one repeated number. */
    private long bit = -1;

    /** Takes so many bytes from the page, whose array has slack after them. Each number has {@code width} bits. */
    ParquetRuns(int width, ByteBuffer page, int length) {
        if (width < 0 || width > Integer.SIZE || length < 0 || length > page.remaining()) {
            throw new IllegalArgumentException("a page's runs do not fit it");
        }
        this.width = width;
        mask = (int) Math.min(Integer.MAX_VALUE, (1L << width) - 1); // No id may pass for a negative constant.
        bytes = page.array();
        at = page.arrayOffset() + (long) page.position();
        end = page.arrayOffset() + page.position(page.position() + length).position();
        leftInRun = width == 0 ? Long.MAX_VALUE : 0;
    }

    static ParquetRuns ofLevels(int greatest, ByteBuffer page, int length) {
        return new ParquetRuns(Integer.SIZE - Integer.numberOfLeadingZeros(greatest), page, length);
    }

    static ParquetRuns zeros() {
        return new ParquetRuns(0, ByteBuffer.allocate(0), 0);
    }

    int next() {
        while (leftInRun == 0) {
            startRun();
        }
        leftInRun--;
        if (bit < 0) {
            return repeated;
        }
        int value = (int) (Bytes.word(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & mask;
        bit += width;
        return value;
    }

    private void startRun() {
        int header = 0;
        for (int shift = 0, next = -1; next < 0; shift += VARINT_BITS) {
            if (at >= end) {
                throw new IllegalStateException("a page has fewer values than it counts");
            }
            next = bytes[(int) at++];
            header |= (next & 0x7F) << shift;
        }
        long count = Integer.toUnsignedLong(header) >>> 1;
        if ((header & 1) == 0) {
            bit = -1;
            repeated = (int) Bytes.word(bytes, (int) at) & mask;
            at += (width + Byte.SIZE - 1L) / Byte.SIZE;
            leftInRun = at <= end ? count : 0;
        } else { // It counts groups of eight, of which some writers cut the last one short.
            bit = at * Byte.SIZE;
            leftInRun = Math.min(count * Byte.SIZE, (end - at) * Byte.SIZE / width);
            at += count * width;
        }
    }
}
