package logtally.formats.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.codec.ChunkInput;

/** A container's bytes after the first sync marker that starts at or past one offset, through the first past another. */
public final class MarkedRange extends ChunkInput {
    private static final int STEP = 64 << 10;
    private static final int NOT_FOUND = -1;

    private final InputStream in;
    private final long markerHigh;
    private final long markerLow;
    private final long to;
    private final ByteBuilder read = new ByteBuilder();
    private long position;
    private boolean inRange;
    private boolean leftBytes;

    // The last sixteen bytes that were searched, and how many of them there have been.
    private long high;
    private long low;
    private long searched;

    /** {@code in} stands at {@code from}. */
    public MarkedRange(InputStream in, byte[] marker, long from, long to) {
        super(in);
        this.in = in;
        markerHigh = ByteBuffer.wrap(marker).getLong(0);
        markerLow = ByteBuffer.wrap(marker).getLong(Long.BYTES);
        position = from;
        this.to = to;
    }

    @Override
    protected boolean nextChunk(ByteBuilder into) throws IOException {
        int count = readUpTo(in, STEP, read).length();
        long offset = position;
        position += count;
        int from = inRange ? 0 : afterMarker(0);
        if (from == NOT_FOUND) {
            return count > 0 && position - ContainerInput.MARKER_BYTES < to;
        }
        if (!inRange && offset + from - ContainerInput.MARKER_BYTES >= to) {
            return false;
        }
        inRange = true;
        int end = afterMarker((int) Math.max(from, Math.min(count, to - offset)));
        into.append(read.bytes(), from, end == NOT_FOUND ? count : end);
        leftBytes = end != NOT_FOUND && (end < count || in.read() >= 0);
        return end == NOT_FOUND && count > 0;
    }

    /** Once it has been read: whether it took the file's last byte. */
    boolean endsFile() {
        return !leftBytes;
    }

    private int afterMarker(int from) {
        byte[] bytes = read.bytes();
        for (int at = from; at < read.length(); at++) {
            high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
            low = (low << Byte.SIZE) | (bytes[at] & 0xFF);
            if (++searched >= ContainerInput.MARKER_BYTES && low == markerLow && high == markerHigh) {
                searched = 0;
                return at + 1;
            }
        }
        return NOT_FOUND;
    }
}
