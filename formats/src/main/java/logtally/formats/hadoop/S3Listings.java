package logtally.formats.hadoop;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logtally.formats.storage.Entry;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.AWSBadRequestException;
import org.apache.hadoop.fs.s3a.Invoker;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3ARetryPolicy;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Lists a bucket by its keys, with the connector's own client. The connector's listing drops the keys that are not clean
 * paths, and lets an object {@code app} hide {@code app/}.
 */
final class S3Listings {
    private static final int PAGE_KEYS = 1000;

    /** One key may be the directory's own marker. */
    private static final int PROBE_KEYS = 2;

    /** Ends the name of the empty object by which EMR marks a directory. */
    private static final String FOLDER_SUFFIX = "_$folder$";

    /** Most tools leave a directory's marker empty. Google's console writes this in it. */
    private static final int MOST_MARKER_BYTES = "placeholder".length();

    private final S3AFileSystem bucket;
    private final S3Client client;

    S3Listings(FileSystem bucket) {
        this.bucket = (S3AFileSystem) bucket;
        client = this.bucket.getS3AInternals().getAmazonS3Client("listing keys that are not paths");
    }

    /** Only the connector knows the sizes of objects that it decrypts, and how to ask a store for the older listing. */
    static boolean canList(FileSystem files) {
        return files instanceof S3AFileSystem
                && !files.getConf()
                        .getTrimmed("fs.s3a.encryption.algorithm", "")
                        .startsWith("CSE")
                && files.getConf().getInt("fs.s3a.list.version", 2) != 1;
    }

    /** A location that names no key as it is written is taken for a path. MinIO refuses such a key outright. */
    Entry stat(URI location) throws IOException {
        try {
            return statExactly(location);
        } catch (FileNotFoundException | AWSBadRequestException e) {
            URI cleaned = S3Keys.cleaned(location);
            if (cleaned.equals(location)) {
                throw e;
            }
            return statExactly(cleaned);
        }
    }

    private Entry statExactly(URI location) throws IOException {
        String key = S3Keys.key(location);
        if (key.endsWith("/")) {
            // If the listing is refused, the connector will say so of the path.
            if (!showsKeys(key)) {
                throw new FileNotFoundException(key);
            }
            return directory(key);
        }
        Entry entry = Listings.stat(bucket, new Path(location));
        return entry.kind == Entry.Kind.FILE && entry.size == 0 && showsKeys(key + "/") ? directory(key + "/") : entry;
    }

    List<Entry> list(URI directory) throws IOException {
        String prefix = S3Keys.prefix(directory);
        List<Entry> entries = new ArrayList<>();
        String token = null;
        do {
            ListObjectsV2Response page = page(prefix, PAGE_KEYS, token);
            for (CommonPrefix inner : page.commonPrefixes()) {
                entries.add(directory(inner.prefix()));
            }
            for (S3Object object : page.contents()) {
                boolean isMarker = object.key().equals(prefix) || object.key().endsWith(FOLDER_SUFFIX);
                if (!isMarker || object.size() > MOST_MARKER_BYTES) {
                    entries.add(entry(object, prefix));
                }
            }
            token = Boolean.TRUE.equals(page.isTruncated()) ? requireNonNull(page.nextContinuationToken()) : null;
        } while (token != null);
        return entries;
    }

    List<Entry> namelessDirectories(URI directory) throws IOException {
        List<Entry> found = new ArrayList<>();
        for (String name : Entry.NO_NAMES) {
            String prefix = S3Keys.prefix(directory) + name + "/";
            if (showsKeys(prefix)) {
                found.add(directory(prefix));
            }
        }
        return found;
    }

    /** Somebody who may only read the objects that they name is shown none. MinIO refuses what it cannot hold. */
    private boolean showsKeys(String prefix) throws IOException {
        try {
            return hasKeys(prefix);
        } catch (AccessDeniedException | AWSBadRequestException refused) {
            return false;
        }
    }

    private boolean hasKeys(String prefix) throws IOException {
        ListObjectsV2Response page = page(prefix, PROBE_KEYS, null);
        // A store that cleans the prefix answers with other keys.
        return Stream.concat(
                        page.contents().stream().map(S3Object::key),
                        page.commonPrefixes().stream().map(CommonPrefix::prefix))
                .anyMatch(key -> key.startsWith(prefix));
    }

    private ListObjectsV2Response page(String prefix, int keys, @Nullable String token) throws IOException {
        AuditSpan span = bucket.createSpan("op_list_status", prefix, null);
        try (span) {
            ListObjectsV2Request request = bucket.getRequestFactory()
                    .newListObjectsV2RequestBuilder(prefix, "/", keys)
                    .continuationToken(token)
                    .build();
            return new Invoker(new S3ARetryPolicy(bucket.getConf()), Invoker.NO_OP)
                    .retry("list", prefix, true, () -> client.listObjectsV2(request));
        }
    }

    private Entry entry(S3Object object, String prefix) {
        URI location = S3Keys.location(bucket.getUri(), object.key());
        String name = object.key().substring(prefix.length());
        long modified = object.lastModified().toEpochMilli();
        return new Entry(location, name, Entry.Kind.FILE, object.size(), modified, new Path(location), object.eTag());
    }

    private Entry directory(String prefix) {
        String path = prefix.substring(0, prefix.length() - 1);
        String name = path.substring(path.lastIndexOf('/') + 1);
        URI location = S3Keys.location(bucket.getUri(), name.isEmpty() ? prefix : path);
        return new Entry(location, name, Entry.Kind.DIRECTORY, 0, 0, new Path(location));
    }
}
