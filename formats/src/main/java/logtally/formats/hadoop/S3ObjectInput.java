package logtally.formats.hadoop;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import logtally.formats.storage.BulkInput;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/** The bytes of the object that a listing showed, and of no other that has taken its key since. */
final class S3ObjectInput extends BulkInput {
    private static final String REPLACED = "it was replaced after the run had listed it; run again";

    private final InputStream in;

    S3ObjectInput(InputStream in) {
        super(in);
        this.in = in;
    }

    /** Once this has checked the ETag, the connector asks for the same one in each request. */
    static FSDataInputStream openPinned(FileSystem bucket, URI object, String etag) throws IOException {
        if (S3Keys.key(object).endsWith("/")) {
            throw new IOException("it holds data, but its key ends with a slash; copy it to another key, or remove it");
        }
        Path path = new Path(object);
        FileStatus status = bucket.getFileStatus(path);
        String now = Listings.etag(status);
        boolean isChecked = !"none".equals(bucket.getConf().getTrimmed("fs.s3a.change.detection.mode"));
        if (isChecked && now != null && !unquoted(now).equals(unquoted(etag))) {
            throw new IOException(REPLACED);
        }
        return FutureIO.awaitFuture(bucket.openFile(path).withFileStatus(status).build());
    }

    /** Some stores put quotes around an ETag in a header, but not in a listing. */
    private static String unquoted(String etag) {
        return etag.replace("\"", "");
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        try {
            return in.read(bytes, from, length);
        } catch (IOException e) {
            // By name, since a cluster's connector may be of any version.
            if (e.getClass().getSimpleName().equals("RemoteFileChangedException")) {
                throw new IOException(REPLACED, e);
            }
            if (String.valueOf(e.getMessage()).contains("InvalidObjectState")) {
                throw new IOException("it is archived, as in Glacier; restore it first, or leave it out", e);
            }
            throw e;
        }
    }
}
