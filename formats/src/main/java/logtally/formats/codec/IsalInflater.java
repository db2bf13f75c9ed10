package logtally.formats.codec;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongToIntFunction;
import java.util.zip.ZipException;

/** Intel's ISA-L, which streams a member of any size. Its state and its buffers lie in one piece of native memory. */
final class IsalInflater implements Inflater {
    // Offsets in struct inflate_state of igzip_lib.h.
    private static final int NEXT_OUT = 0;
    private static final int AVAIL_OUT = 8;
    private static final int NEXT_IN = 16;
    private static final int AVAIL_IN = 32;
    private static final int READ_IN_LENGTH = 36;
    private static final int BLOCK_STATE = 21160;
    private static final int BLOCK_FINISH = 5;

    /** The struct has 87,368 bytes, and may grow. */
    private static final int INPUT = 128 << 10;

    private static final int INPUT_BYTES = 32 << 10;
    private static final int OUTPUT = INPUT + INPUT_BYTES;
    private static final int OUTPUT_BYTES = 128 << 10;

    /** Only a garbage collection frees native memory, and a run seldom has one. */
    private static final Queue<ByteBuffer> SPARE = new ConcurrentLinkedQueue<>();

    private static final NativeLibrary LIBRARY = new NativeLibrary("libisal.so.2");
    private static final LongToIntFunction INIT = LIBRARY.function("isal_inflate_init");
    private static final LongToIntFunction INFLATE = LIBRARY.function("isal_inflate");

    private final PackedBytes in;
    private final ByteBuffer memory;
    private final long address;
    private boolean isDamaged;

    IsalInflater(PackedBytes in) {
        this.in = in;
        ByteBuffer spare = SPARE.poll();
        memory = spare != null
                ? spare
                : ByteBuffer.allocateDirect(OUTPUT + OUTPUT_BYTES).order(ByteOrder.nativeOrder());
        address = LIBRARY.addressOf(memory);
    }

    /** Whether the library's struct is laid out as this class takes it to be. Throws if it cannot be loaded. */
    static boolean works() throws IOException {
        byte[] emptyMember = {3, 0};
        PackedBytes in = new PackedBytes(new ByteArrayInputStream(emptyMember), emptyMember.length);
        try (IsalInflater trial = new IsalInflater(in)) {
            trial.begin();
            return in.hasMore() && trial.inflate(new byte[1], 0, 1) == 0 && trial.isFinished();
        }
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // The C function is void.
    public void begin() {
        INIT.applyAsInt(address);
        isDamaged = false;
    }

    private boolean isFinished() {
        return memory.getInt(BLOCK_STATE) == BLOCK_FINISH;
    }

    @Override
    public int inflate(byte[] into, int from, int length) throws IOException {
        if (isDamaged) {
            throw new ZipException(DAMAGE);
        }
        if (isFinished()) {
            return -1;
        }
        int offered = Math.min(in.available(), INPUT_BYTES);
        int room = Math.min(length, OUTPUT_BYTES);
        memory.position(INPUT).put(in.bytes, in.next, offered);
        memory.putLong(NEXT_IN, address + INPUT).putInt(AVAIL_IN, offered);
        memory.putLong(NEXT_OUT, address + OUTPUT).putInt(AVAIL_OUT, room);
        isDamaged = INFLATE.applyAsInt(address) != 0;

        int count = room - memory.getInt(AVAIL_OUT);
        memory.position(OUTPUT).get(into, from, count);
        in.next += offered - memory.getInt(AVAIL_IN);
        if (isFinished()) {
            in.next -= memory.getInt(READ_IN_LENGTH) / Byte.SIZE;
        } else if (count == 0 && !isDamaged && !in.hasMore()) {
            throw new EOFException();
        }
        return count;
    }

    @Override
    public void close() {
        SPARE.add(memory);
    }
}
