package logtally.formats.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Printable;

/** Between paths and {@code file:} URIs. A URI spells out a name's bytes, so the locale plays no part. */
final class FileUris {
    private static final String PREFIX = "file://";

    private FileUris() {}

    /** The same whether or not the path is a directory. */
    static URI of(Path path) {
        URI uri = path.toUri();
        String raw = uri.getRawPath();
        return raw.length() > 1 && raw.endsWith("/") ? URI.create(PREFIX + raw.substring(0, raw.length() - 1)) : uri;
    }

    /** Takes {@code file:/a}, as Hadoop writes it, as well as {@code file:///a}. */
    static Path path(URI location) {
        String text = location.toString();
        boolean canonical = text.startsWith(PREFIX + "/") && text.getBytes(UTF_8).length == text.length();
        return Path.of(canonical ? location : URI.create(PREFIX + asAscii(location.getRawPath())));
    }

    static URI resolve(URI directory, String relativePath) {
        Path path = path(directory);
        for (String name : relativePath.split("/", -1)) {
            if (name.equals("..")) {
                path = realParent(path);
            } else if (!name.isEmpty() && !name.equals(".")) {
                path = path.resolve(
                        Path.of(URI.create(PREFIX + "/" + escape(name))).getFileName());
            }
        }
        return of(path);
    }

    /** Asks the file system, since the parent of a symbolic link's target is not the link's parent. */
    private static Path realParent(Path directory) {
        Path realParent = directory.resolve("..");
        try {
            return realParent.toRealPath();
        } catch (IOException reportedWhenItIsUsed) {
            return realParent;
        }
    }

    /**
     * Java decodes the directory's name by the locale, and cron's spoils any that is not ASCII. /proc has the real
     * bytes.
     */
    static URI workingDirectory() {
        Path named = Path.of("").toAbsolutePath();
        try {
            return of(
                    Files.isDirectory(named) ? named : Path.of("/proc/self/cwd").toRealPath());
        } catch (IOException reportedWhenItIsUsed) {
            return of(named);
        }
    }

    /** The last name, with any byte that is not UTF-8 as {@code \xE9}. */
    static String name(URI location) {
        String raw = location.getRawPath();
        String last = raw.substring(raw.lastIndexOf('/') + 1);
        if (last.indexOf('%') < 0) {
            return last;
        }
        byte[] name = URLDecoder.decode(asAscii(last), ISO_8859_1).getBytes(ISO_8859_1);
        return Printable.decode(name, 0, name.length);
    }

    /** Unlike {@link URI#toASCIIString}, this does not normalise, which would name another file. */
    private static String asAscii(String rawPath) {
        return escape(rawPath).replace("%2F", "/").replace("%25", "%");
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
