package logtally.formats.hadoop;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.storage.Entry;
import logtally.formats.storage.FileVersion;
import logtally.formats.storage.Storage;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/** Any file system that Hadoop can open. */
public final class HadoopStorage implements Storage {
    /** Anything else is taken for an object store, which is the safe guess. */
    private static final Set<String> ATOMIC_SCHEMES =
            Set.of("file", "hdfs", "webhdfs", "swebhdfs", "viewfs", "ofs", "o3fs", "maprfs");

    private static final Pattern HAS_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");

    private static final Pattern KEY_AS_WRITTEN = Pattern.compile("(?s)[^/]*//[^/]+/(.*)");

    /** More schemes whose renames the user knows to be atomic. */
    private static final String MORE_ATOMIC_SCHEMES = "logtally.atomic.schemes";

    private final Configuration conf;
    private @Nullable Configuration s3Conf;

    public HadoopStorage(Configuration conf) {
        this.conf = conf;
    }

    @Override
    public URI locate(String path) {
        try {
            // Without the three-part constructor, the start of app-10:00.log would be taken for a scheme.
            Path parsed = HAS_SCHEME.matcher(path).lookingAt()
                    ? new Path(S3Settings.withConnectorScheme(path, conf))
                    : new Path(null, null, path);
            return fileSystem(parsed.toUri()).makeQualified(parsed).toUri();
        } catch (IOException e) {
            throw Failure.io("cannot reach " + path, e);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(path + " is not a path that Hadoop understands: " + e.getMessage());
        }
    }

    @Override
    public URI locateInput(String path) {
        URI cleaned = locate(path);
        Matcher written = KEY_AS_WRITTEN.matcher(path);
        try {
            return written.matches() && s3Listings(cleaned) != null
                    ? S3Keys.location(cleaned, written.group(1))
                    : cleaned;
        } catch (IOException e) {
            throw Failure.io("cannot reach " + path, e);
        }
    }

    @Override
    public URI child(URI directory, String name) {
        if (S3Keys.isOnS3(directory) && !Entry.NO_NAMES.contains(name)) {
            return S3Keys.location(directory, S3Keys.prefix(directory) + name);
        }
        return new Path(new Path(directory), new Path(null, null, name)).toUri();
    }

    @Override
    public @Nullable URI parent(URI location) {
        Path parent = new Path(location).getParent();
        return parent == null ? null : parent.toUri();
    }

    @Override
    public @Nullable Entry stat(URI location) throws IOException {
        try {
            S3Listings keys = s3Listings(location);
            return keys == null ? Listings.stat(fileSystem(location), new Path(location)) : keys.stat(location);
        } catch (FileNotFoundException e) {
            return null;
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e); // A name that HDFS does not allow.
        }
    }

    @Override
    public @Nullable FileVersion version(Source file) throws IOException {
        return file.etag != null
                ? new FileVersion(file.etag, file.modifiedMillis)
                : Listings.versionOnHdfs(fileSystem(file.location), file);
    }

    @Override
    public List<Entry> list(URI directory) throws IOException {
        S3Listings keys = s3Listings(directory);
        if (keys != null) {
            return keys.list(directory);
        }
        if (S3Keys.isOnS3(directory)) {
            S3Keys.refuseDroppedKeys(fileSystem(directory), directory);
        }
        return Listings.list(fileSystem(directory), new Path(directory));
    }

    @Override
    public List<Entry> namelessDirectories(URI directory) throws IOException {
        S3Listings keys = s3Listings(directory);
        return keys == null ? List.of() : keys.namelessDirectories(directory);
    }

    /** Null unless it is in a bucket that can be listed by its keys. */
    private @Nullable S3Listings s3Listings(URI location) throws IOException {
        FileSystem files = fileSystem(location);
        return S3Keys.isOnS3(location) && S3Settings.hasCurrentConnector() && S3Listings.canList(files)
                ? new S3Listings(files)
                : null;
    }

    @Override
    public InputStream open(URI file, long offset) throws IOException {
        return atOffset(fileSystem(file).open(new Path(file)), offset);
    }

    @Override
    public InputStream open(Source source, long offset) throws IOException {
        URI file = source.location;
        return source.etag == null
                ? open(file, offset)
                : new S3ObjectInput(atOffset(S3ObjectInput.openPinned(fileSystem(file), file, source.etag), offset));
    }

    private static InputStream atOffset(FSDataInputStream in, long offset) throws IOException {
        try {
            if (offset > 0) {
                in.seek(offset);
            }
            return in;
        } catch (EOFException e) {
            in.close();
            return InputStream.nullInputStream(); // As on a local disk: there is nothing past the end.
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    @Override
    public OutputStream create(URI file) throws IOException {
        return new SyncOnCloseOutput(fileSystem(file).create(new Path(file), true));
    }

    @Override
    public void createDirectories(URI directory) throws IOException {
        require(fileSystem(directory).mkdirs(new Path(directory)), "create", directory);
    }

    @Override
    public void rename(URI from, URI to) throws IOException {
        FileSystem files = fileSystem(from);
        boolean isFile = files.getFileStatus(new Path(from)).isFile();
        // The plain FileSystem.rename replaces no file, and moves a directory into one that exists.
        FileUtil.rename(files, new Path(from), new Path(to), isFile ? Options.Rename.OVERWRITE : Options.Rename.NONE);
    }

    @Override
    public void delete(URI location) throws IOException {
        FileSystem files = fileSystem(location);
        Path path = new Path(location);
        require(files.delete(path, true) || !files.exists(path), "remove", location);
    }

    @Override
    public @Nullable Closeable tryLock(URI file) throws IOException {
        return renamesAtomically(file) ? LeaseLock.tryAcquire(fileSystem(file), new Path(file)) : () -> {};
    }

    @Override
    public boolean renamesAtomically(URI location) {
        return ATOMIC_SCHEMES.contains(location.getScheme())
                || conf.getTrimmedStringCollection(MORE_ATOMIC_SCHEMES).contains(location.getScheme());
    }

    /** The hosts that hold the byte at {@code offset}; none if all are equally near. */
    List<String> hosts(URI file, long offset) throws IOException {
        if (S3Keys.isOnS3(file)) {
            return List.of();
        }
        BlockLocation[] blocks = fileSystem(file).getFileBlockLocations(new Path(file), offset, 1);
        List<String> hosts = blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
        // What a file system without blocks answers.
        return hosts.equals(List.of("localhost")) ? List.of() : hosts;
    }

    private FileSystem fileSystem(URI location) throws IOException {
        try {
            return withoutChecksumFiles(FileSystem.get(location, S3Keys.isOnS3(location) ? s3Conf() : conf));
        } catch (RuntimeException e) {
            // An unknown host and a connector that is not installed both come wrapped.
            throw new IOException(String.valueOf(e.getCause() == null ? e : e.getCause()), e);
        }
    }

    private synchronized Configuration s3Conf() {
        if (s3Conf == null) {
            s3Conf = S3Settings.ofProcess().forConnector(conf);
        }
        return s3Conf;
    }

    /** The same files, with no {@code .crc} written beside them or checked. */
    static FileSystem withoutChecksumFiles(FileSystem files) {
        return files instanceof ChecksumFileSystem ? ((ChecksumFileSystem) files).getRawFileSystem() : files;
    }

    private static void require(boolean done, String verb, URI location) throws IOException {
        if (!done) {
            throw new IOException("the file system refused to " + verb + " " + new Path(location));
        }
    }

    /** HDFS closes a file once its bytes are in the nodes' memory; this waits for their disks. */
    private static final class SyncOnCloseOutput extends BufferedOutputStream {
        private final FSDataOutputStream file;
        private boolean closed;

        SyncOnCloseOutput(FSDataOutputStream file) {
            super(file);
            this.file = file;
        }

        @Override
        public void close() throws IOException {
            if (closed) {
                return;
            }
            closed = true;
            try (file) {
                flush();
                if (file.hasCapability(StreamCapabilities.HSYNC)) {
                    file.hsync();
                }
            }
        }
    }
}
