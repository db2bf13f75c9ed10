package logtally.formats.hadoop;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;
import org.jspecify.annotations.Nullable;

/**
 * HDFS lets one client at a time append to a file, for as long as it renews its lease. The lease of a client that died
 * is given up after a minute. Where nothing can be appended to, the file gives way to a {@link HeartbeatLock}.
 */
final class LeaseLock {
    private static final Set<String> IS_HELD = Set.of(
            "org.apache.hadoop.hdfs.protocol.AlreadyBeingCreatedException",
            "org.apache.hadoop.hdfs.protocol.RecoveryInProgressException");

    private LeaseLock() {}

    /** Null if another run holds it. */
    static @Nullable Closeable tryAcquire(FileSystem files, Path path) throws IOException {
        try {
            if (!files.exists(path)) {
                // Its first lease would not do: a run that is refused its append never learns of that.
                files.create(path, false).close();
            }
            if (files.getFileStatus(path).isFile()) {
                Closeable lease = appendIfSupported(files, path);
                if (lease != null) {
                    return lease;
                }
                files.delete(path, false);
            }
            return HeartbeatLock.tryAcquire(files, path);
        } catch (FileAlreadyExistsException e) {
            return null;
        } catch (RemoteException e) {
            if (IS_HELD.contains(e.getClassName())) {
                return null;
            }
            throw e;
        }
    }

    /** Ozone refuses in the client, and HDFS, for an erasure-coded file, in the name node. */
    private static @Nullable Closeable appendIfSupported(FileSystem files, Path file) throws IOException {
        try {
            return files.append(file);
        } catch (UnsupportedOperationException e) {
            return null;
        } catch (RemoteException e) {
            if (UnsupportedOperationException.class.getName().equals(e.getClassName())) {
                return null;
            }
            throw e;
        }
    }
}
