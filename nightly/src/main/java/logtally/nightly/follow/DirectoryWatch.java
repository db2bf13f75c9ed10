package logtally.nightly.follow;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Ends a wait early when something changes in the directories of the followed files. It only saves time: network file
 * systems report nothing, so the files are listed after every wait.
 */
final class DirectoryWatch implements Closeable {
    private final WatchService service = FileSystems.getDefault().newWatchService();
    private final Map<URI, WatchKey> keys = new HashMap<>();

    DirectoryWatch() throws IOException {}

    /** Watches just these. */
    void watch(Set<URI> directories) {
        keys.entrySet().removeIf(entry -> {
            if (!directories.contains(entry.getKey())) {
                entry.getValue().cancel();
            }
            return !entry.getValue().isValid();
        });
        for (URI directory : directories) {
            if ("file".equals(directory.getScheme()) && !keys.containsKey(directory)) {
                register(directory);
            }
        }
    }

    private void register(URI directory) {
        try {
            keys.put(
                    directory,
                    Path.of(directory)
                            .register(
                                    service,
                                    StandardWatchEventKinds.ENTRY_CREATE,
                                    StandardWatchEventKinds.ENTRY_MODIFY));
        } catch (IOException | ClosedWatchServiceException unwatched) {
            // It is gone or over the limit, or this is the last round. Listing finds its changes all the same.
        }
    }

    void await(long millis) throws InterruptedException {
        List<WatchKey> toReset = new ArrayList<>();
        try {
            for (WatchKey key = service.poll(millis, TimeUnit.MILLISECONDS); key != null; key = service.poll()) {
                key.pollEvents();
                toReset.add(key);
            }
        } catch (ClosedWatchServiceException stopped) {
            return;
        }
        toReset.forEach(WatchKey::reset);
    }

    /** Any thread may call it, to end the wait. */
    @Override
    public void close() throws IOException {
        service.close();
    }
}
