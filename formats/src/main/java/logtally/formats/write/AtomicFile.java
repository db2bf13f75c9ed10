package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.zip.CRC32;
import logtally.core.Cleanup;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import org.apache.commons.io.function.IOConsumer;

/** Writes a file so that a reader sees the old one or the new one, and never half of either. */
public final class AtomicFile {
    private AtomicFile() {}

    /**
     * Makes the file's directory if need be. A file may have one writer at a time: the name of its draft is fixed, so
     * that what a killed run left is gone after the next.
     */
    public static void write(Storage storage, URI file, IOConsumer<OutputStream> content) {
        try {
            OutputStream draft = createDraft(storage, file);
            Cleanup cleanup = Cleanup.of(() -> storage.delete(draftOf(storage, file)));
            try (cleanup) {
                try (draft) {
                    content.accept(draft);
                }
                publishDraft(storage, file);
            }
        } catch (IOException e) {
            throw Failure.io("cannot write " + Storages.nameOf(file), e);
        }
    }

    /** The first half of {@link #write}. Close the stream before the second. */
    public static OutputStream createDraft(Storage storage, URI file) throws IOException {
        storage.createDirectories(requireNonNull(storage.parent(file)));
        storage.delete(draftOf(storage, file));
        return storage.create(draftOf(storage, file));
    }

    public static void publishDraft(Storage storage, URI file) throws IOException {
        storage.rename(draftOf(storage, file), file);
    }

    private static URI draftOf(Storage storage, URI file) {
        return storage.child(requireNonNull(storage.parent(file)), hiddenName(file, "draft"));
    }

    /** A name for work in progress beside {@code location}: passed over by readers, and never too long. */
    static String hiddenName(URI location, String purpose) {
        String name = new File(location.getPath()).getName();
        CRC32 digest = new CRC32();
        digest.update(name.getBytes(UTF_8));
        return ".logtally-" + purpose + "-" + Long.toHexString(digest.getValue());
    }
}
