package logtally.formats.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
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

    /** Keeps {@code ..}, which only the file system can resolve when there are links. */
    static URI resolve(URI directory, String relativePath) {
        String base = escape(directory.getRawPath(), "%");
        StringBuilder raw = new StringBuilder(base.endsWith("/") ? base.substring(0, base.length() - 1) : base);
        for (String name : relativePath.split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                raw.append('/').append(escape(name, ""));
            }
        }
        return of(Path.of(URI.create(PREFIX + (raw.length() == 0 ? "/" : raw))));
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
