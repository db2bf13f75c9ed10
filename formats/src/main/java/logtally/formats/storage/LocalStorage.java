package logtally.formats.storage;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/** The machine's own files. */
public final class LocalStorage implements Storage {
    private static final URI ROOT = URI.create("file:///");

    @Override
    public URI locate(String path) {
        if (path.indexOf('\0') >= 0) {
            throw Failure.usage("'" + Printable.of(path) + "' is not a path: it holds a NUL");
        }
        String plain = withoutScheme(path);
        return FileUris.resolve(plain.startsWith("/") ? ROOT : FileUris.workingDirectory(), plain);
    }

    private static String withoutScheme(String path) {
        if (!Storages.startsWith(path, "file:/")) {
            return path;
        }
        if (Storages.startsWith(path, "file://localhost/")) {
            return path.substring("file://localhost".length());
        }
        if (Storages.startsWith(path, "file://") && !Storages.startsWith(path, "file:///")) {
            throw Failure.usage(path + " names a host; write a local file as file:///path, with three slashes");
        }
        return path.substring("file:".length());
    }

    @Override
    public URI child(URI directory, String name) {
        return FileUris.resolve(directory, name);
    }

    @Override
    public @Nullable URI parent(URI location) {
        Path parent = FileUris.path(location).getParent();
        return parent == null ? null : FileUris.of(parent);
    }

    @Override
    public @Nullable Entry stat(URI location) throws IOException {
        return stat(FileUris.path(location));
    }

    private static @Nullable Entry stat(Path path) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(path, BasicFileAttributes.class);
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException e) {
            // Only the JDK's message tells a loop of links from other errors. This part of it is never translated.
            if (String.valueOf(e.getReason()).endsWith("attributes of symbolic link")) {
                throw new LinkLoopException(path);
            }
            if (e instanceof NoSuchFileException || leadsNowhere(path)) {
                return null;
            }
            throw e;
        }
        URI location = FileUris.of(path);
        Entry.Kind kind = attributes.isDirectory()
                ? Entry.Kind.DIRECTORY
                : attributes.isRegularFile() ? Entry.Kind.FILE : Entry.Kind.PIPE;
        Object identity = attributes.fileKey() == null ? location : attributes.fileKey();
        long modified = attributes.lastModifiedTime().toMillis();
        return new Entry(location, FileUris.name(location), kind, attributes.size(), modified, identity);
    }

    /** Whether the error can mean that a path goes through a file as if it were a directory. */
    private static boolean leadsNowhere(Path path) {
        Path parent = path.getParent();
        return Files.isSymbolicLink(path) || (parent != null && !Files.isDirectory(parent));
    }

    /** No program can set the change time back, as it can the modification time. */
    @Override
    public @Nullable FileVersion version(Source file) throws IOException {
        Path path = FileUris.path(file.location);
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return null;
        }
        Map<String, Object> stat = Files.readAttributes(path, "unix:dev,ino,size,lastModifiedTime,ctime");
        FileTime modified = (FileTime) requireNonNull(stat.get("lastModifiedTime"));
        FileTime changed = (FileTime) requireNonNull(stat.get("ctime"));
        boolean isAsListed = Objects.equals(stat.get("size"), file.size) && modified.toMillis() == file.modifiedMillis;
        String id = stat.get("dev") + " " + stat.get("ino") + " " + changed.to(TimeUnit.NANOSECONDS);
        return isAsListed ? new FileVersion(id, Math.max(modified.toMillis(), changed.toMillis())) : null;
    }

    @Override
    public boolean isBrokenLink(URI location) {
        Path path = FileUris.path(location);
        return Files.isSymbolicLink(path) && !Files.exists(path);
    }

    /** Leaves out broken links, and files that vanish while it lists. */
    @Override
    public List<Entry> list(URI directory) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Path path : children(FileUris.path(directory))) {
            try {
                Entry entry = stat(path);
                if (entry != null) {
                    entries.add(entry);
                }
            } catch (LinkLoopException e) {
                // A loop is left out, as a link to nothing is.
            }
        }
        return entries;
    }

    private static List<Path> children(Path directory) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory)) {
            paths.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        }
        return children;
    }

    @Override
    public InputStream open(URI file, long offset) throws IOException {
        FileChannel channel = FileChannel.open(FileUris.path(file));
        try {
            return new ChannelInput(offset == 0 ? channel : channel.position(offset));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public OutputStream create(URI file) throws IOException {
        Path path = FileUris.path(file);
        FileChannel channel = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        return new BufferedOutputStream(Channels.newOutputStream(channel)) {
            @Override
            public void close() throws IOException {
                try (channel) {
                    flush();
                    if (channel.isOpen() && Files.isRegularFile(path)) {
                        channel.force(false);
                    }
                }
            }
        };
    }

    @Override
    public void createDirectories(URI directory) throws IOException {
        Path path = FileUris.path(directory);
        try {
            // Before Java 19, createDirectories refuses a link to a directory.
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
            }
        } catch (FileAlreadyExistsException e) {
            String what = isBrokenLink(Path.of(e.getFile()).toUri()) ? " is a broken link" : " is not a directory";
            throw new IOException(e.getFile() + what, e);
        }
    }

    @Override
    public void rename(URI from, URI to) throws IOException {
        Files.move(FileUris.path(from), FileUris.path(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(URI location) throws IOException {
        delete(FileUris.path(location));
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    @Override
    public void sync(URI directory) throws IOException {
        try (FileChannel channel = FileChannel.open(FileUris.path(directory))) {
            channel.force(true);
        }
    }

    @Override
    public @Nullable Closeable tryLock(URI file) throws IOException {
        FileChannel channel =
                FileChannel.open(FileUris.path(file), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean locked = false;
        try {
            locked = channel.tryLock() != null;
            return locked ? channel : null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        } finally {
            if (!locked) {
                channel.close();
            }
        }
    }

    @Override
    public boolean renamesAtomically(URI location) {
        return true;
    }

    private static final class LinkLoopException extends FileSystemException {
        private static final long serialVersionUID = 1L;

        LinkLoopException(Path path) {
            super(path.toString(), null, "a symbolic link leads back to itself");
        }
    }
}
