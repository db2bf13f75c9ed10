package logtally.formats.read;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.SliceEnd;
import logtally.core.input.Source;
import logtally.formats.bundle.BundleEntries;
import logtally.formats.bundle.BundleKind;
import logtally.formats.bundle.TarEntries;
import logtally.formats.bundle.ZipEntries;
import logtally.formats.content.ContentInput;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.DamageException;
import logtally.formats.storage.ReadableStorage;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.jspecify.annotations.Nullable;

/** One tar or zip that is being read. Whatever is wrong with it becomes a {@link DamageException}. */
final class OpenBundle implements Closeable {
    final Source source;

    private final BundleKind kind;
    private final ContentInput content;
    private final BundleEntries entries;
    private final Set<String> paths = new HashSet<>();
    private long modifiedMillis;

    /** Once set, nothing more can be read. */
    private @Nullable DamageException damage;

    /** The content is unpacked, and stands at its start. */
    OpenBundle(BundleKind kind, ContentInput content, ReadableStorage storage) throws IOException {
        this.kind = kind;
        this.content = content;
        source = content.source;
        boolean seeks = kind == BundleKind.ZIP && source.size > 0 && content.isPlain();
        BundleEntries indexed = seeks ? ZipEntries.indexed(source, storage) : null;
        entries = indexed != null
                ? indexed
                : kind == BundleKind.ZIP
                        ? ZipEntries.streamed(source, content.bytes())
                        : new TarEntries(content.bytes());
    }

    /** The path of the next file, without the dots and slashes that tar takes off too; null at the end. */
    @Nullable
    String next() throws DamageException {
        if (damage != null) {
            throw damage;
        }
        try {
            ArchiveEntry entry = entries.next();
            if (entry == null) {
                checkPacking();
                return null;
            }
            modifiedMillis = entry.getLastModifiedDate().toInstant().toEpochMilli();
            List<String> names = new ArrayList<>(List.of(entry.getName().split("/", -1)));
            names.removeAll(Set.of("", ".", ".."));
            return String.join("/", names);
        } catch (IOException | RuntimeException e) {
            throw damage(e);
        }
    }

    /** The checksum of a gzip around the bundle comes after the bundle's own end. */
    private void checkPacking() throws IOException {
        if (!entries.hasIndex()) {
            content.bytes().transferTo(OutputStream.nullOutputStream());
        }
        if (content.damage() != null) {
            throw new EOFException();
        }
    }

    long modifiedMillis() {
        return modifiedMillis;
    }

    /** The bytes of the file that {@link #next} named. */
    InputStream open(String path) throws DamageException {
        // Unpacking would keep the later copy, but by now the earlier one has been counted.
        if (!paths.add(path)) {
            throw Failure.run(source + " holds " + Printable.of(path)
                    + " twice, as after tar -r, tar -u or cat; unpack it first");
        }
        try {
            return new FileInput(entries.open());
        } catch (IOException | RuntimeException e) {
            throw damage(e);
        }
    }

    /** Whether damage has put an end to it. */
    boolean isBroken() {
        return damage != null;
    }

    private DamageException damage(Exception thrown) {
        if (thrown instanceof Failure) {
            throw (Failure) thrown;
        }
        String message = String.valueOf(thrown.getMessage());
        boolean isCut = thrown instanceof EOFException || message.matches("(Truncated|Cannot find zip signature).*");
        String fault = kind.damage(isCut ? SliceEnd.CUT_SHORT : "is damaged (" + Printable.of(message) + ")");
        DamageException found = new DamageException(Objects.requireNonNullElse(content.damage(), fault));
        damage = entries.hasIndex() ? null : found;
        return found;
    }

    @Override
    public void close() throws IOException {
        try (content) {
            entries.close();
        }
    }

    private final class FileInput extends BulkInput {
        private final InputStream in;
        private @Nullable DamageException met;

        FileInput(InputStream in) {
            super(in);
            this.in = in;
        }

        @Override
        protected int readSome(byte[] bytes, int from, int length) throws DamageException {
            if (met != null) {
                throw met;
            }
            try {
                int count;
                do {
                    count = in.read(bytes, from, length);
                } while (count == 0);
                return count;
            } catch (IOException | RuntimeException e) {
                met = damage(e);
                throw met;
            }
        }
    }
}
