package logtally.formats.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Source;
import logtally.formats.storage.Entry;
import logtally.formats.storage.FileVersion;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsLocatedFileStatus;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;
import org.jspecify.annotations.Nullable;

/**
 * Names as a reader will find them. Hadoop's own listing shows a mount point of viewfs as a link, and a file that is
 * still being written on HDFS without its last block, at the time when it was opened.
 */
final class Listings {
    private Listings() {}

    static Entry stat(FileSystem files, Path path) throws IOException {
        FileStatus status = files.getFileStatus(path);
        Path real = resolve(files, status.getPath());
        if (status.isFile() && isOn("hdfs", real)) {
            FileSystem hdfs = real.getFileSystem(files.getConf());
            RemoteIterator<LocatedFileStatus> located = hdfs.listLocatedStatus(real);
            return entry(hdfs, located.hasNext() ? located.next() : status, status.getPath(), real);
        }
        if (status.isFile() && status.getLen() == 0 && S3Keys.isOnS3(real.toUri()) && hasKeysBelow(files, real)) {
            return new Entry(real.toUri(), real.getName(), Entry.Kind.DIRECTORY, 0, 0, real);
        }
        return entry(files, status, status.getPath(), real);
    }

    /** A file that is cut and written again keeps its id, but its last block gets another id or generation. */
    static @Nullable FileVersion versionOnHdfs(FileSystem files, Source file) throws IOException {
        Path real = resolve(files, new Path(file.location));
        if (!isOn("hdfs", real)) {
            return null;
        }
        RemoteIterator<LocatedFileStatus> located =
                real.getFileSystem(files.getConf()).listLocatedStatus(real);
        LocatedFileStatus status = located.hasNext() ? located.next() : null;
        if (!(status instanceof HdfsLocatedFileStatus)
                || status.getLen() != file.size
                || status.getModificationTime() != file.modifiedMillis) {
            return null;
        }
        HdfsLocatedFileStatus onHdfs = (HdfsLocatedFileStatus) status;
        LocatedBlocks blocks = onHdfs.getLocatedBlocks();
        return blocks.isUnderConstruction() || blocks.getLastLocatedBlock() == null
                ? null
                : new FileVersion(
                        onHdfs.getFileId() + " " + blocks.getLastLocatedBlock().getBlock(), file.modifiedMillis);
    }

    /** Some tools mark a directory of a bucket with an empty object. With no keys below it, that lists as itself. */
    private static boolean hasKeysBelow(FileSystem bucket, Path object) throws IOException {
        try {
            RemoteIterator<FileStatus> below = bucket.listStatusIterator(object);
            return below.hasNext() && !below.next().getPath().equals(object);
        } catch (AccessDeniedException mayOnlyRead) {
            return false;
        }
    }

    static List<Entry> list(FileSystem files, Path directory) throws IOException {
        Path real = resolve(files, directory);
        FileSystem target = isOn("viewfs", directory) ? real.getFileSystem(files.getConf()) : files;
        List<Entry> entries = new ArrayList<>();
        for (FileStatus status : statuses(target, real)) {
            Path name = new Path(null, null, status.getPath().getName());
            Path path = new Path(directory, name);
            try {
                boolean leadsElsewhere = status.isSymlink() || isOn("viewfs", real);
                entries.add(leadsElsewhere ? stat(files, path) : entry(target, status, path, new Path(real, name)));
            } catch (FileNotFoundException brokenLink) {
                // It is passed over, as on a local disk.
            }
        }
        return entries;
    }

    /** Lists with block locations, since only then does HDFS say whether a file is still open. */
    private static List<FileStatus> statuses(FileSystem files, Path directory) throws IOException {
        if (!isOn("hdfs", directory)) {
            return List.of(files.listStatus(directory));
        }
        List<FileStatus> statuses = new ArrayList<>();
        for (RemoteIterator<LocatedFileStatus> all = files.listLocatedStatus(directory); all.hasNext(); ) {
            statuses.add(all.next());
        }
        return statuses;
    }

    /** The directories above the mount points stay on viewfs. */
    private static Path resolve(FileSystem files, Path path) throws IOException {
        return isOn("viewfs", path) ? files.resolvePath(path) : path;
    }

    private static boolean isOn(String scheme, Path path) {
        return scheme.equalsIgnoreCase(path.toUri().getScheme());
    }

    private static Entry entry(FileSystem files, FileStatus status, Path path, Path real) {
        boolean isOpen = status.isFile()
                && isOn("hdfs", real)
                && status instanceof HdfsLocatedFileStatus
                && ((HdfsLocatedFileStatus) status).getLocatedBlocks().isUnderConstruction();
        return new Entry(
                path.toUri(),
                path.getName(),
                status.isDirectory() ? Entry.Kind.DIRECTORY : Entry.Kind.FILE,
                isOpen ? flushedLength(files, status) : status.getLen(),
                isOpen ? System.currentTimeMillis() : status.getModificationTime(),
                real,
                etag(status));
    }

    /** Elsewhere than on S3, a file may grow and get another ETag, and is still the one that was listed. */
    static @Nullable String etag(FileStatus status) {
        boolean hasTag =
                status instanceof EtagSource && S3Keys.isOnS3(status.getPath().toUri());
        return hasTag ? ((EtagSource) status).getEtag() : null;
    }

    /** Asks a node that holds the last block. */
    private static long flushedLength(FileSystem files, FileStatus open) {
        try (FSDataInputStream in = files.open(open.getPath())) {
            return ((HdfsDataInputStream) in).getVisibleLength();
        } catch (IOException e) {
            // The file may be no input, so the listing goes on. If it is one, it fails, and cannot pass for shorter.
            return open.getLen() + open.getBlockSize();
        }
    }
}
