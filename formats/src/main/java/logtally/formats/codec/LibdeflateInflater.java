package logtally.formats.codec;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** libdeflate, which unpacks only a whole member at once. One that is too large for that, or damaged, goes to the JDK. */
final class LibdeflateInflater implements Inflater {
    /** One part in this many of the memory holds packed bytes, since logs shrink by about that factor. */
    private static final int PACKED_SHARE = 8;

    /** For a member whose size is not known. Files of many members have small ones, so little is spent on a vain try. */
    private static final int UNKNOWN_MEMBER_BYTES = 16 << 20;

    /** Buffers are used again, since clearing a new one takes a third as long as unpacking into it. */
    private static final Queue<byte[]> SPARE_PACKED = new ConcurrentLinkedQueue<>();

    private static final Queue<byte[]> SPARE_MEMBERS = new ConcurrentLinkedQueue<>();

    private final LibdeflateDecompressor library = new LibdeflateDecompressor();
    private final PackedBytes in;
    private final JdkInflater fallback;
    private final int mostMemberBytes;
    private final byte[] packed;
    private byte[] member = new byte[0];

    /** {@code member[next..end)} is not yet given. */
    private int next;

    private int end;
    private boolean isWhole;

    /** Its buffers take at most {@code memory} bytes. {@code storedBytes} is the size of the file. */
    LibdeflateInflater(PackedBytes in, int memory, long storedBytes) {
        this.in = in;
        fallback = new JdkInflater(in);
        mostMemberBytes = memory - memory / PACKED_SHARE;
        int mostPackedBytes = Math.max(in.bytes.length, memory / PACKED_SHARE);
        packed = buffer(SPARE_PACKED, in.bytes.length + storedBytes, mostPackedBytes);
    }

    /** Throws if this machine cannot load the library. */
    static void load() {
        new LibdeflateDecompressor().close();
    }

    /** A new buffer has some room to spare, for the next day's file. */
    private static byte[] buffer(Queue<byte[]> spares, long leastBytes, int mostBytes) {
        byte[] spare = spares.poll();
        return spare != null && spare.length >= Math.min(leastBytes, mostBytes) && spare.length <= mostBytes
                ? spare
                : new byte[(int) Math.min(mostBytes, leastBytes + leastBytes / 8)];
    }

    @Override
    public void begin() throws IOException {
        if (!in.hasEnded && (in.bytes != packed || in.available() < packed.length / 2)) {
            in.readAhead(packed);
        }
        long room = expectedBytes();
        isWhole = room <= mostMemberBytes && unpackWhole((int) room);
        if (!isWhole) {
            fallback.begin();
        }
    }

    /** A file ends with the size of its last member, which is mostly its only one. */
    private long expectedBytes() {
        long unknown = Math.min(mostMemberBytes, UNKNOWN_MEMBER_BYTES);
        if (!in.hasEnded || in.available() < Integer.BYTES) {
            return unknown;
        }
        int last = ByteBuffer.wrap(in.bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(in.end - Integer.BYTES);
        return Math.max(unknown, Integer.toUnsignedLong(last));
    }

    private boolean unpackWhole(int room) {
        if (member.length < room) {
            member = buffer(SPARE_MEMBERS, room, mostMemberBytes);
        }
        try {
            DecompressionResult result =
                    library.deflateDecompressEx(in.bytes, in.next, in.available(), member, 0, member.length);
            in.next += result.inputBytesConsumed();
            next = 0;
            end = result.outputBytesProduced();
            return true;
        } catch (LibdeflateException tooLargeOrDamaged) {
            return false;
        }
    }

    @Override
    public int inflate(byte[] into, int from, int length) throws IOException {
        if (!isWhole) {
            return fallback.inflate(into, from, length);
        }
        int count = Math.min(length, end - next);
        System.arraycopy(member, next, into, from, count);
        next += count;
        return count == 0 ? -1 : count;
    }

    @Override
    public void close() {
        library.close();
        fallback.close();
        SPARE_PACKED.add(packed);
        if (member.length > 0) {
            SPARE_MEMBERS.add(member);
        }
    }
}
