package logtally.nightly.follow;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.formats.find.InputFinder;
import logtally.formats.find.Partitions;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.job.Planner;
import logtally.job.RejectCheck;
import logtally.job.Resources;
import org.jspecify.annotations.Nullable;

/** One question over inputs that grow. Its readers and mapperPool run by themselves, and it gives a result when asked. */
public final class Follow implements Closeable {
    /** After this much silence, a record that more lines might continue is taken to be whole. */
    static final long RECORD_PAUSE_MILLIS = 500;
    /** How long reading goes on after the order to stop, for the lines that were written just before. */
    private static final long LAST_READ_MILLIS = 1500;

    /** With less than this unread, a result is only a round or two behind a busy log, and passes for current. */
    public static final long NOTABLE_BACKLOG_BYTES = 16 << 20;

    private static final long IDLE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    final Storage storage;
    final Reading reading;
    final Resources resources;
    final Clock clock;
    final MapperPool mapperPool;
    final AtomicLong bytesBehind = new AtomicLong();

    final List<Query> queries;
    final Planner planner;
    /** Whether the files are being read for the first time, or have a large backlog. */
    volatile boolean filesCatchUp = true;

    private final List<PipeFollower> pipeFollowers = new CopyOnWriteArrayList<>();

    private final @Nullable Window window;
    private final LiveTallies tallies;
    private final Consumer<String> warnings;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final AtomicLong openPipes = new AtomicLong();
    private @Nullable FileFollower files;
    private @Nullable Thread fileThread;
    private volatile long stoppedMillis;

    interface Task {
        void run() throws IOException, InterruptedException;
    }

    /** {@code windowSeconds} is 0 for no window. {@code warnings} is called from any thread. */
    public Follow(
            Query query,
            long windowSeconds,
            Storage storage,
            Reading reading,
            Resources resources,
            Clock clock,
            Consumer<String> warnings)
            throws IOException {
        this.storage = storage;
        this.resources = resources;
        this.clock = clock;
        this.warnings = warnings;
        resources.memory = Math.min(resources.memory, Runtime.getRuntime().maxMemory() / 2);
        window = windowSeconds == 0 ? null : new Window(query, windowSeconds, clock);
        queries = window == null ? List.of(query) : window.queries();
        planner = new Planner(queries, reading);
        this.reading = planner.reading;
        tallies = new LiveTallies(query, window, resources);
        mapperPool = new MapperPool(tallies, window, resources);
    }

    /** Refuses an input that names nothing, as a run without {@code --follow} does. */
    public void start(List<String> inputs, InputStream stdin) throws IOException {
        List<String> ofFiles = new ArrayList<>();
        List<Source> pipes = new ArrayList<>();
        for (String input : inputs) {
            List<Source> found = find(input);
            if (found.stream().anyMatch(source -> source.isStreamed() || source.member != null)) {
                throw Failure.usage("--follow reads files and pipes as they grow, which " + input + " cannot");
            }
            if (found.size() == 1 && found.get(0).isPipe()) {
                pipes.add(found.get(0));
            } else {
                ofFiles.add(input);
            }
        }
        for (int thread = 0; thread < resources.width; thread++) {
            start("count", () -> mapperPool.count(queries, reading));
        }

        if (!ofFiles.isEmpty()) {
            files = new FileFollower(this, ofFiles);
            fileThread = start("files", files::run);
        }
        openPipes.set(pipes.size());
        for (Source pipe : pipes) {
            PipeFollower follower = new PipeFollower(this, pipe);
            pipeFollowers.add(follower);
            start("pipe", () -> followPipe(follower, stdin));
        }
        if (ofFiles.isEmpty()) {
            filesCatchUp = false;
        }
    }

    /** A glob may match nothing yet. */
    private List<Source> find(String input) {
        InputFinder finder = new InputFinder(storage, 1);
        return input.equals("-")
                ? finder.find(List.of(input), Partitions.ALL, null)
                : finder.findUnder(storage.locate("."), List.of(input));
    }

    private void followPipe(PipeFollower pipe, InputStream stdin) throws IOException, InterruptedException {
        pipe.run(stdin);
        if (openPipes.decrementAndGet() == 0 && files == null) {
            stop();
        }
    }

    private Thread start(String name, Task task) {
        Thread thread = new Thread(
                () -> {
                    try {
                        task.run();
                    } catch (InterruptedException closed) {
                        Thread.currentThread().interrupt();
                    } catch (IOException | RuntimeException | Error e) {
                        fail(Failure.of(e));
                    }
                },
                "logtally-" + name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
        return thread;
    }

    void fail(Failure cause) {
        failure.compareAndSet(null, cause);
        stop();
    }

    /** Any thread may call it. */
    public synchronized void stop() {
        if (!isStopping()) {
            stoppedMillis = clock.millis();
            stopping.countDown();
        }
    }

    boolean isStopping() {
        return stopping.getCount() == 0;
    }

    /** Whether the time for last reads is over. */
    boolean isOverdue() {
        return isStopping() && (failure.get() != null || clock.millis() - stoppedMillis > LAST_READ_MILLIS);
    }

    /** True once it was told to stop, all pipes have ended, or something failed. */
    public boolean awaitStop(long millis) throws InterruptedException {
        return stopping.await(millis, TimeUnit.MILLISECONDS);
    }

    void noteBacklog(long bytes) {
        bytesBehind.set(bytes);
        if (bytes >= NOTABLE_BACKLOG_BYTES) {
            filesCatchUp = true;
        }
    }

    /** Whether a result would lack much of what the inputs already hold. */
    public boolean isCatchingUp() {
        return filesCatchUp || pipeFollowers.stream().anyMatch(PipeFollower::hasBacklog);
    }

    /** What the files were last seen to hold beyond what was read. */
    public long bytesBehind() {
        return bytesBehind.get();
    }

    /** Has every line that was read before the call. Any thread may call it. */
    public LiveResult result() throws IOException {
        for (long read = mapperPool.submitted(); mapperPool.mapped() < read && !isOverdue(); ) {
            LockSupport.parkNanos(IDLE_POLL_NANOS);
        }
        throwAnyFailure();
        RejectCheck accounts = mapperPool.drain();
        planner.takeWarnings().forEach(warning -> warnOnce(warning, warning));
        LiveResult result = new LiveResult(accounts, tallies.rank(), bytesBehind.get(), mapperPool.waitedNanos.get());
        if (tallies.isOnDisk()) {
            warnOnce(
                    "--memory",
                    "the keys have outgrown --memory, and are now kept in " + resources.tempDir
                            + ". Results stay exact, but take longer; --window or a larger --memory would help");
        }
        if (window != null && window.end.firstDoubted() != WindowEnd.NONE && !isBusy()) {
            warnOnce(
                    "--window",
                    "a line of " + Instant.ofEpochSecond(window.end.firstDoubted())
                            + " is far ahead of the others; the window does not move to such lines");
        }
        return result;
    }

    /** After {@link #awaitStop} has returned true. Also refuses a field that no line had. */
    public LiveResult lastResult() throws IOException, InterruptedException {
        if (files != null && fileThread != null) {
            files.close();
            fileThread.join(2 * LAST_READ_MILLIS);
        }
        if (openPipes.get() > 0) {
            Thread.sleep(RECORD_PAUSE_MILLIS + RECORD_PAUSE_MILLIS / 5);
        }
        // A pipe that never pauses would keep the mapperPool busy for ever.
        while (!mapperPool.isIdle() && failure.get() == null && (openPipes.get() == 0 || !isOverdue())) {
            LockSupport.parkNanos(IDLE_POLL_NANOS);
        }
        LiveResult result = result();
        planner.checkFieldsSeen(0, result.accounts.summary.total);
        return result;
    }

    private boolean isBusy() {
        return !mapperPool.isIdle() || bytesBehind.get() > 0;
    }

    private void throwAnyFailure() {
        Failure cause = failure.get();
        if (cause != null) {
            throw cause;
        }
    }

    SourceReader reader(InputStream stdin) {
        return new SourceReader(storage, reading, resources.blockSize, stdin);
    }

    URI standardInput() {
        return find("-").get(0).location;
    }

    /** A file that stays broken is named once, and not in every round. */
    void warnOnce(String subject, String message) {
        if (warned.add(subject)) {
            warnings.accept(message);
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        threads.forEach(Thread::interrupt);
        if (files != null) {
            files.close();
        }
        tallies.close();
    }
}
