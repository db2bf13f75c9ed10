package logtally.formats.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.core.input.Source;
import org.jspecify.annotations.Nullable;

/** Local files and remote ones as one storage. The remote one is made on first use, so a plain run loads no Hadoop. */
public final class Storages implements Storage {
    private final Storage local = new LocalStorage();
    private final Supplier<Storage> makeRemote;
    private final boolean remoteIsDefault;
    private @Nullable Storage remote;

    /** With {@code remoteIsDefault}, the remote storage says where a path with no scheme is, as Hadoop's tools do. */
    public Storages(Supplier<Storage> remote, boolean remoteIsDefault) {
        this.makeRemote = remote;
        this.remoteIsDefault = remoteIsDefault;
    }

    /** Whether the path has a scheme other than {@code file}. A colon alone, as in {@code app-10:00.log}, is none. */
    public static boolean isRemote(String path) {
        return path.contains(":/") && path.matches("(?is)(hdfs:/|(?!file:)[a-z][a-z0-9+.-]*://).*");
    }

    public static boolean isUrl(String path) {
        return startsWith(path, "http://") || startsWith(path, "https://");
    }

    public static boolean isS3(String path) {
        return startsWith(path, "s3://") || startsWith(path, "s3a://");
    }

    /** A path in a message: a remote one has no password, and a URL no query. */
    public static String withoutSecrets(String path) {
        if (!isRemote(path) || !path.contains("://")) {
            return path;
        }
        String scheme = path.substring(0, path.indexOf("://") + "://".length());
        String rest = path.substring(scheme.length());
        String shown = isUrl(path) ? rest.replaceFirst("(?s)[?#].*", "") : rest;
        // If a password holds / ? or #, its end cannot be found, so everything after the scheme is hidden.
        if (rest.matches("(?s)[^/?#@\\[]*:(?!\\d*[/?#]).*@.*") && !rest.matches("(?s)[^/?#]*@.*")) {
            return scheme + "...";
        }
        return scheme + shown.replaceFirst(isUrl(path) ? "^[^/]*@" : "^[^/]*:[^/]*@", "");
    }

    public static boolean startsWith(String path, String scheme) {
        return path.regionMatches(true, 0, scheme, 0, scheme.length());
    }

    private synchronized Storage remote() {
        if (remote == null) {
            remote = makeRemote.get();
        }
        return remote;
    }

    /** A location in a message. */
    public static String nameOf(URI location) {
        return "file".equals(location.getScheme()) ? location.getPath() : location.toString();
    }

    private Storage of(URI location) {
        return "file".equalsIgnoreCase(location.getScheme()) ? local : remote();
    }

    @Override
    public URI locate(String path) {
        return of(path).locate(path);
    }

    @Override
    public URI locateInput(String path) {
        return of(path).locateInput(path);
    }

    private Storage of(String path) {
        if (isUrl(path)) {
            throw Failure.usage(withoutSecrets(path) + " is a URL, which can only be the input of a single question");
        }
        if (isS3(path) && !withoutSecrets(path).equals(path)) {
            throw Failure.usage(withoutSecrets(path)
                    + " has a key in its name; give it in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
        }
        boolean isLocal = !isRemote(path) && (!remoteIsDefault || startsWith(path, "file:/"));
        return isLocal ? local : remote();
    }

    @Override
    public URI child(URI directory, String name) {
        return of(directory).child(directory, name);
    }

    @Override
    public @Nullable URI parent(URI location) {
        return of(location).parent(location);
    }

    @Override
    public @Nullable Entry stat(URI location) throws IOException {
        return of(location).stat(location);
    }

    @Override
    public @Nullable FileVersion version(Source file) throws IOException {
        return of(file.location).version(file);
    }

    @Override
    public boolean isBrokenLink(URI location) {
        return of(location).isBrokenLink(location);
    }

    @Override
    public List<Entry> list(URI directory) throws IOException {
        return of(directory).list(directory);
    }

    @Override
    public InputStream open(URI file, long offset) throws IOException {
        return of(file).open(file, offset);
    }

    @Override
    public InputStream open(Source source, long offset) throws IOException {
        return of(source.location).open(source, offset);
    }

    @Override
    public List<Entry> namelessDirectories(URI directory) throws IOException {
        return of(directory).namelessDirectories(directory);
    }

    @Override
    public OutputStream create(URI file) throws IOException {
        return of(file).create(file);
    }

    @Override
    public void createDirectories(URI directory) throws IOException {
        of(directory).createDirectories(directory);
    }

    @Override
    public void rename(URI from, URI to) throws IOException {
        of(from).rename(from, to);
    }

    @Override
    public void delete(URI location) throws IOException {
        of(location).delete(location);
    }

    @Override
    public void sync(URI directory) throws IOException {
        of(directory).sync(directory);
    }

    @Override
    public @Nullable Closeable tryLock(URI file) throws IOException {
        return of(file).tryLock(file);
    }

    @Override
    public boolean renamesAtomically(URI location) throws IOException {
        return of(location).renamesAtomically(location);
    }
}
