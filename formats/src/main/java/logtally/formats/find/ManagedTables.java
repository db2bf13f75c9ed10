package logtally.formats.find;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.formats.storage.Entry;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.Storages;
import org.jspecify.annotations.Nullable;

/** The directories of Delta, Iceberg and Hudi tables. Only their logs tell which files and rows are still in the table. */
final class ManagedTables {
    private static final String ICEBERG_METADATA = "metadata";
    private static final Map<String, String> BY_MARKER =
            Map.of("_delta_log", "a Delta", ".hoodie", "a Hudi", ICEBERG_METADATA, "an Iceberg");

    private ManagedTables() {}

    /** Takes what a directory holds. */
    static void refuseAmong(List<Entry> entries, String directory, ReadableStorage storage) throws IOException {
        for (Entry entry : entries) {
            if (entry.kind == Entry.Kind.DIRECTORY && BY_MARKER.containsKey(entry.name) && isMarker(entry, storage)) {
                throw Failure.run((directory.isEmpty() ? "." : directory) + " is " + BY_MARKER.get(entry.name)
                        + " table, whose files include deleted rows; write its rows to plain Parquet first");
            }
        }
    }

    private static boolean isMarker(Entry entry, ReadableStorage storage) throws IOException {
        return !entry.name.equals(ICEBERG_METADATA)
                || storage.list(entry.location).stream().anyMatch(file -> file.name.contains(".metadata.json"));
    }

    /** Refuses a directory that a user names inside a table: a partition, or Iceberg's {@code data}. */
    static void refuseAbove(URI directory, ReadableStorage storage) throws IOException {
        URI top = directory;
        while (top.getPath().matches("(?s).*/(data|[^/]+=[^/]*)/?")) {
            top = requireNonNull(storage.parent(top));
            List<Entry> markers = new ArrayList<>();
            for (String name : BY_MARKER.keySet()) {
                Entry marker = statQuietly(storage.child(top, name), storage);
                markers.addAll(marker == null ? List.of() : List.of(marker));
            }
            refuseAmong(markers, Storages.nameOf(top), storage);
        }
    }

    /** A user may be allowed to read a partition, and nothing beside it. */
    private static @Nullable Entry statQuietly(URI location, ReadableStorage storage) {
        try {
            return storage.stat(location);
        } catch (IOException notAllowed) {
            return null;
        }
    }
}
