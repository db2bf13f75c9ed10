package logtally.formats.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;

/** Between paths and {@code file:} URIs. A URI spells out a name's bytes, so the locale plays no part. */
final class FileUris {
    private static final String PREFIX = "file://";
    private static final String HEX_DIGITS = "0123456789ABCDEF";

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
        return Path.of(canonical ? location : URI.create(PREFIX + escape(location.getRawPath(), "%")));
    }

    static URI resolve(URI directory, String relativePath) {
        Path path = path(directory);
        for (String name : relativePath.split("/", -1)) {
            if (name.equals("..")) {
                path = above(path);
            } else if (!name.isEmpty() && !name.equals(".")) {
                path = path.resolve(
                        Path.of(URI.create(PREFIX + "/" + escape(name, ""))).getFileName());
            }
        }
        return of(path);
    }

    /** Only the file system knows what is above a link. */
    private static Path above(Path directory) {
        Path above = directory.resolve("..");
        try {
            return above.toRealPath();
        } catch (IOException reportedWhenItIsUsed) {
            return above;
        }
    }

    /** Java holds its name as text, which the locale may have spoilt, as cron's does. Linux has the bytes. */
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
        ByteBuilder name = new ByteBuilder();
        String ascii = escape(last, "%");
        int at = 0;
        while (at < ascii.length()) {
            boolean escaped = ascii.charAt(at) == '%';
            name.appendByte(escaped ? Integer.parseInt(ascii, at + 1, at + 3, 16) : ascii.charAt(at));
            at += escaped ? 3 : 1;
        }
        return Printable.decode(name.bytes(), 0, name.length());
    }

    private static String escape(String text, String alsoKept) {
        StringBuilder out = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "/.-_".indexOf(b) >= 0 || alsoKept.indexOf(b) >= 0)) {
                out.append((char) b);
            } else {
                out.append('%').append(HEX_DIGITS.charAt((b >> 4) & 0xF)).append(HEX_DIGITS.charAt(b & 0xF));
            }
        }
        return out.toString();
    }
}
