package logtally.job;

import java.nio.file.Path;
import logtally.core.input.Block;

/** What a run may use. Nothing here changes a result. */
public final class Resources {
    /** For {@link #reducers} and {@link #sliceBytes}: the engine chooses. */
    public static final int AUTO = 0;

    /** Threads, or local Hadoop tasks. */
    public int width = Runtime.getRuntime().availableProcessors();
    /** Bytes for the tables of all threads together. A third of the heap leaves room to collect garbage. */
    public long memory = Runtime.getRuntime().maxMemory() / 3;
    /** Whether the user chose {@link #memory}. */
    public boolean memoryGiven;

    public int reducers = AUTO;
    public Path tempDir = Path.of(System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")));
    public int blockSize = Block.DEFAULT_SIZE;
    public long sliceBytes = AUTO;
}
