package logtally.formats.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * Between the keys of a bucket and locations. Hadoop's paths lose doubled slashes and dots, so a location escapes them.
 * The connector takes the escapes off again when it makes a key.
 */
final class S3Keys {
    private S3Keys() {}

    static boolean isOnS3(URI location) {
        return S3Settings.SCHEME.equals(location.getScheme());
    }

    static String key(URI location) {
        return location.getPath().isEmpty() ? "" : location.getPath().substring(1);
    }

    /** What the keys in a directory begin with. */
    static String prefix(URI directory) {
        String key = key(directory);
        return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    /** In the same bucket as {@code other}. */
    static URI location(URI other, String key) {
        try {
            String path = new URI(null, "bucket", "/" + key, null, null).getRawPath();
            String escaped = path.replaceAll("(?<=/)\\.(?=\\.?(/|$))", "%2E").replaceAll("(?<=/)/|(?<=.)/$", "%2F");
            return new URI(other.getScheme() + "://" + other.getRawAuthority() + escaped);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The location as Hadoop's Path would spell it: with no doubled or final slash, and no dot segments. */
    static URI cleaned(URI location) {
        return new Path(location.getScheme(), location.getAuthority(), "/" + key(location)).toUri();
    }

    /**
     * For a directory that only the connector can list, which leaves out keys that go on with a slash or a dot and a
     * slash. Its recursive listing has them, under a cleaned path, and in byte order they come before digits and letters.
     */
    static void refuseDroppedKeys(FileSystem bucket, URI directory) throws IOException {
        RemoteIterator<LocatedFileStatus> below = bucket.listFiles(new Path(directory), /* recursive= */ true);
        for (boolean mayFollow = true; mayFollow && below.hasNext(); ) {
            FileStatus listed = below.next();
            URI location = listed.getPath().toUri();
            // After a leading slash, the key's first name is taken for the bucket's.
            boolean isInside = Objects.equals(location.getAuthority(), directory.getAuthority())
                    && key(location).startsWith(prefix(directory));
            if (!isInside || !existsAsListed(bucket, listed)) {
                throw new IOException(
                        "the key of " + listed.getPath().getName() + " is not a clean path, as with // or ./,"
                                + " and this connector cannot read it; use logtally's launcher with its own settings");
            }
            mayFollow = key(location).substring(prefix(directory).length()).compareTo("/") < 0;
        }
    }

    private static boolean existsAsListed(FileSystem bucket, FileStatus listed) throws IOException {
        try {
            FileStatus found = bucket.getFileStatus(listed.getPath());
            return found.isFile() && found.getLen() == listed.getLen();
        } catch (FileNotFoundException e) {
            return false;
        }
    }
}
