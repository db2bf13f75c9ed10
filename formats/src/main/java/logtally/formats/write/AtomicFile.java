package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.zip.CRC32;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;

/** Writes a file so that a reader sees the old one or the new one, and never half of either. */
public final class AtomicFile {
    /** What the file is to hold. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /**
     * Makes the file's directory if need be. A file may have one writer at a time: the name of its draft is fixed, so
     * that what a killed run left is gone after the next.
     */
    public static void write(Storage storage, URI file, Content content) {
        try {
            URI directory = requireNonNull(storage.parent(file));
            URI draft = storage.child(directory, hiddenName(file, "draft"));
            storage.createDirectories(directory);
            storage.delete(draft);
            Cleanup cleanup = Cleanup.of(() -> storage.delete(draft));
            try (cleanup) {
                try (OutputStream out = storage.create(draft)) {
                    content.writeTo(out);
                }
                storage.rename(draft, file);
            }
        } catch (IOException e) {
            throw Failure.io("cannot write " + Storages.nameOf(file), e);
        }
    }

    /** A name for work in progress beside {@code location}: passed over by readers, and never too long. */
    static String hiddenName(URI location, String purpose) {
        String path = location.getPath();
        int end = path.length() - (path.length() > 1 && path.endsWith("/") ? 1 : 0);
        byte[] name = path.substring(path.lastIndexOf('/', end - 1) + 1, end).getBytes(UTF_8);
        CRC32 digest = new CRC32();
        digest.update(name);
        return ".logtally-" + purpose + "-" + Long.toHexString(digest.getValue());
    }
}
