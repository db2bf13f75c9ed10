package logtally.formats.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;

/** The record that ends a zip, and says where its index lies. */
final class ZipEnd {
    private static final String SIGNATURE = "PK\5\6";
    private static final int BYTES = 22;
    private static final int INDEX_SIZE_AT = 12;
    private static final int INDEX_OFFSET_AT = 16;
    private static final int COMMENT_SIZE_AT = 20;
    private static final int MAX_COMMENT_BYTES = 0xFFFF;

    // In zip64, a longer record of the end and then its locator stand before the short record.
    private static final String LOCATOR_SIGNATURE = "PK\6\7";
    private static final int LOCATOR_BYTES = 20;
    private static final int LONG_RECORD_OFFSET_AT = 8;
    private static final int LONG_RECORD_BYTES = 56;

    private ZipEnd() {}

    /**
     * Whether the file's last index covers all of it. One that counts its offsets from elsewhere belongs to the last of
     * several joined zips, or after a cut to a zip inside.
     */
    static boolean coversFile(SeekableByteChannel file) throws IOException {
        long start = Math.max(0, file.size() - LOCATOR_BYTES - BYTES - MAX_COMMENT_BYTES);
        byte[] tail = Channels.newInputStream(file.position(start)).readAllBytes();
        String text = new String(tail, ISO_8859_1);
        ByteBuffer numbers = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
        int record = text.lastIndexOf(SIGNATURE, tail.length - BYTES);
        if (record < 0) {
            return false;
        }
        int end = record + BYTES + Short.toUnsignedInt(numbers.getShort(record + COMMENT_SIZE_AT));
        if (end > tail.length || !text.substring(end).chars().allMatch(padding -> padding == 0)) {
            return false;
        }
        int locator = record - LOCATOR_BYTES;
        if (text.startsWith(LOCATOR_SIGNATURE, locator)) {
            return numbers.getLong(locator + LONG_RECORD_OFFSET_AT) + LONG_RECORD_BYTES == start + locator;
        }
        long indexOffset = Integer.toUnsignedLong(numbers.getInt(record + INDEX_OFFSET_AT));
        return indexOffset + Integer.toUnsignedLong(numbers.getInt(record + INDEX_SIZE_AT)) == start + record;
    }
}
