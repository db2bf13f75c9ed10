package logtally.formats.codec;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** The libraries that unpack gzip. Each gives the same bytes, and the native ones take about 0.4 of the JDK's time. */
public enum Inflation {
    JDK("the JDK's zlib"),
    LIBDEFLATE("libdeflate, and the JDK's zlib for a member that does not fit in memory"),
    ISAL("ISA-L");

    /** The name of a constant, to use that library whatever the size of the input. */
    private static final String PROPERTY = "logtally.inflater";

    /** With fewer packed bytes, loading a native library takes longer than it saves. */
    private static final long LEAST_BYTES = 8 << 20;

    /** A smaller file is unpacked whole by libdeflate, which loads and starts sooner than ISA-L. */
    private static final long SMALL_FILE_BYTES = 256 << 10;

    /** Unpacking a larger member at once would keep the other threads waiting for their first lines. */
    private static final int MOST_MEMORY = 512 << 20;

    /** The part of the heap that is left beside the keys, and in a task beside Hadoop's sort buffer. */
    private static final int HEAP_SHARE = 6;

    private static final AtomicLong BYTES_OPENED = new AtomicLong();
    private static volatile int memory = shareOf(Long.MAX_VALUE, 1);

    private final String description;

    Inflation(String description) {
        this.description = description;
    }

    /** Bounds what so many threads hold of whole members, to a quarter of {@code --memory}. */
    public static void limit(long keyMemory, int threads) {
        memory = shareOf(keyMemory / 4, threads);
    }

    private static int shareOf(long bytes, int threads) {
        return (int) Math.min(MOST_MEMORY, Math.min(bytes, Runtime.getRuntime().maxMemory() / HEAP_SHARE) / threads);
    }

    /** The best for a run over so many packed bytes, and a file of this size. */
    public static Inflation of(long packedBytes, long fileBytes) {
        String given = System.getProperty(PROPERTY);
        if (given != null) {
            return valueOf(given.toUpperCase(Locale.ROOT));
        }
        if (packedBytes < LEAST_BYTES) {
            return JDK;
        }
        return fileBytes < SMALL_FILE_BYTES && LoadedForSmallFiles.IS_AVAILABLE ? LIBDEFLATE : Loaded.FASTEST;
    }

    /** For a file that is read to its end, or for a pipe if {@code storedBytes} is negative. */
    static Inflater forWhole(PackedBytes in, long storedBytes) {
        long bytes = storedBytes < 0 ? LEAST_BYTES : storedBytes;
        Inflation best = of(BYTES_OPENED.addAndGet(bytes), bytes);
        // Reading ahead would hold back the lines of a slow pipe.
        return (best == LIBDEFLATE && storedBytes < 0 ? JDK : best).open(in, storedBytes);
    }

    Inflater open(PackedBytes in, long storedBytes) {
        return this == JDK
                ? new JdkInflater(in)
                : this == ISAL ? new IsalInflater(in) : new LibdeflateInflater(in, memory, storedBytes);
    }

    boolean isAvailable() {
        try {
            if (this == LIBDEFLATE) {
                LibdeflateInflater.load();
            }
            return this != ISAL || ("64".equals(System.getProperty("sun.arch.data.model")) && IsalInflater.works());
        } catch (LinkageError | IOException missing) {
            return false;
        }
    }

    @Override
    public String toString() {
        return description;
    }

    /** A class of its own, so that a native library is loaded only when it is needed. */
    private static final class Loaded {
        static final Inflation FASTEST = ISAL.isAvailable() ? ISAL : LIBDEFLATE.isAvailable() ? LIBDEFLATE : JDK;
    }

    private static final class LoadedForSmallFiles {
        static final boolean IS_AVAILABLE = LIBDEFLATE.isAvailable();
    }
}
