package logtally.job.span;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import logtally.core.Wire;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.formats.storage.FileVersion;
import logtally.formats.storage.ReadableStorage;
import logtally.job.Plan;
import org.jspecify.annotations.Nullable;

/** The place in the cache of one version of one file, read in one way. */
final class FileEntry {
    /** Tells this build from others, whose formats and entries may differ. */
    private static final String BUILD = build();

    final Slice whole;
    final FileVersion version;

    /** The entry's name in the cache. It leaves out the file's version, so that a growing log keeps one entry. */
    private final byte[] name;

    private final byte[] key;

    private FileEntry(Slice whole, FileVersion version, Plan plan) {
        this.whole = whole;
        this.version = version;
        Source file = whole.source;
        Parsing parsing = plan.queries.get(0).parsing;
        Wire.Writer how = new Wire.Writer().text(file.location.toString());
        // A time may come from a directory in the name.
        how.text(parsing.timeField == null && parsing.aliases.isEmpty() ? "" : file.name);
        parsing.writeWithoutAddedFields(how);
        plan.reading.write(how);
        name = how.toBytes();
        Wire.Writer what = new Wire.Writer().text(BUILD).text(version.id);
        key = what.number(file.size)
                .number(file.modifiedMillis)
                .texts(file.dialects)
                .number(whole.leastPiece)
                .toBytes();
    }

    /** Null for what has no version, such as a pipe, a URL or a bundle, and for a table, which has statistics of its own. */
    static @Nullable FileEntry of(Slice whole, Plan plan, ReadableStorage storage) {
        Source file = whole.source;
        boolean isFile = file.size > 0 && !file.isStreamed() && !file.isUrl() && file.scan() == null;
        FileVersion version = isFile ? versionOf(file, storage) : null;
        return version == null ? null : new FileEntry(whole, version, plan);
    }

    private static @Nullable FileVersion versionOf(Source file, ReadableStorage storage) {
        try {
            return storage.version(file);
        } catch (IOException unreachable) {
            return null; // Reading the file will tell the user why.
        }
    }

    /** All slices of the file in order, or none. */
    List<KnownSlice> load(SpanCache cache) {
        byte[] body = cache.get(name, key);
        return body == null ? List.of() : new Wire.Reader(body).list(in -> KnownSlice.read(whole, in));
    }

    /** Does nothing if the file has changed since it was planned. */
    void save(List<KnownSlice> slices, SpanCache cache, ReadableStorage storage) {
        FileVersion now = versionOf(whole.source, storage);
        if (now != null && now.id.equals(version.id)) {
            cache.put(
                    name, key, new Wire.Writer().list(slices, KnownSlice::write).toBytes());
        }
    }

    private static String build() {
        File code = code();
        // Java brings the rules of time zones.
        return System.getProperty("java.version") + " "
                + FileEntry.class.getPackage().getImplementationVersion() + " " + code.length() + " "
                + code.lastModified();
    }

    /** {@code hadoop jar} unpacks the classes anew for each run, but has the jar on the class path too, and last. */
    private static File code() {
        URL source = FileEntry.class.getProtectionDomain().getCodeSource().getLocation();
        if (source.getPath().endsWith(".jar")) {
            return new File(URI.create(source.toString()));
        }
        try {
            String self = FileEntry.class.getName().replace('.', '/') + ".class";
            List<URL> copies = Collections.list(FileEntry.class.getClassLoader().getResources(self));
            String last = copies.get(copies.size() - 1).toString();
            return new File(URI.create(last.startsWith("jar:") ? last.substring(4, last.lastIndexOf("!/")) : last));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
