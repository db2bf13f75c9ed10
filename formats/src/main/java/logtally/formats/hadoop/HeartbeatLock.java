package logtally.formats.hadoop;

import java.io.Closeable;
import java.io.IOException;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A directory in which each run keeps writing an empty file of its own, and has the lock if it then finds no other that
 * is fresh. Each writes before it looks, so two runs may both give way, but cannot both go on.
 */
final class HeartbeatLock extends TimerTask implements Closeable {
    private static final long BEAT_MILLIS = 5_000;

    /** As long as a lease of HDFS. */
    private static final long EXPIRY_MILLIS = 60_000;

    private final FileSystem files;
    private final Path own;
    private final Timer timer = new Timer("logtally-lock", true);
    private boolean closed;

    private HeartbeatLock(FileSystem files, Path directory) {
        this.files = files;
        own = new Path(directory, UUID.randomUUID().toString());
    }

    /** Null if another run holds it. */
    static @Nullable Closeable tryAcquire(FileSystem files, Path directory) throws IOException {
        HeartbeatLock lock = new HeartbeatLock(files, directory);
        boolean held = false;
        try {
            lock.beat();
            lock.timer.schedule(lock, BEAT_MILLIS, BEAT_MILLIS);
            held = lock.isAlone();
            return held ? lock : null;
        } finally {
            if (!held) {
                lock.close();
            }
        }
    }

    /** Goes by the file system's clock, since those of two clients may differ. */
    private boolean isAlone() throws IOException {
        long now = files.getFileStatus(own).getModificationTime();
        for (FileStatus run : files.listStatus(own.getParent())) {
            if (now - run.getModificationTime() > EXPIRY_MILLIS) {
                files.delete(run.getPath(), false);
            } else if (!run.getPath().getName().equals(own.getName())) {
                return false;
            }
        }
        return true;
    }

    private synchronized void beat() throws IOException {
        if (!closed) {
            files.create(own, true).close();
        }
    }

    @Override
    public void run() {
        try {
            beat();
        } catch (IOException e) {
            // The next beat is still in time. A file system that stays away fails the run itself.
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        timer.cancel();
        files.delete(own, false);
    }
}
