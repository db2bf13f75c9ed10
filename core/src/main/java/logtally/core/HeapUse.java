package logtally.core;

import java.util.Optional;

/**
 * Estimates how much heap the list of input files takes, so that running out of memory can be blamed on it. The
 * estimate is kept for the whole process, because the allocation that fails may be anywhere.
 */
public final class HeapUse {
    /** Measured with 100,000 files: a source, its slices and their accounts, beside the copies of its path. */
    private static final int BYTES_PER_FILE = 1200;

    private static final int COPIES_OF_A_PATH = 4;

    /** The list is blamed only if it needs at least half of the heap. */
    private static final int NOTABLE_SHARE = 2;

    private static final int MB_BITS = 20;
    private static final String LARGER_HEAP = "read fewer at once, or give Java a larger heap";

    private static volatile HeapUse latest = new HeapUse(0, 0);

    private final long files;
    private final long bytes;

    private HeapUse(long files, long bytes) {
        this.files = files;
        this.bytes = bytes;
    }

    public static void noteFiles(long files, long pathCharacters) {
        latest = new HeapUse(files, files * BYTES_PER_FILE + pathCharacters * COPIES_OF_A_PATH);
    }

    /** For a heap that filled before the files could be counted. */
    public static Failure tooManyToList(Throwable cause) {
        return new Failure(
                1,
                "out of memory while listing the input files, which take about 2 KB each; " + LARGER_HEAP
                        + asOption(Runtime.getRuntime().maxMemory() * 4),
                cause);
    }

    /** What to tell the user of a full heap, if the files are the cause. */
    public static Optional<String> blameFiles() {
        HeapUse use = latest;
        return use.bytes < Runtime.getRuntime().maxMemory() / NOTABLE_SHARE
                ? Optional.empty()
                : Optional.of("out of memory: the list of " + use.files + " input files takes about "
                        + (use.bytes >> MB_BITS) + " MB; " + LARGER_HEAP
                        + asOption(Math.max(use.bytes, Runtime.getRuntime().maxMemory()) * 3));
    }

    private static String asOption(long heapBytes) {
        return ", such as -Xmx" + (heapBytes >> MB_BITS) + "m in LOGTALLY_JAVA_OPTS";
    }
}
