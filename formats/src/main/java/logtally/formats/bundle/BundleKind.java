package logtally.formats.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Locale;
import logtally.formats.storage.PushbackInput;
import org.jspecify.annotations.Nullable;

/** The archives that hold files by name. */
public enum BundleKind {
    TAR,
    ZIP;

    private static final int HEADER_BYTES = 512;
    private static final int LAST_OF_NAME = 99;
    private static final int CHECKSUM_FROM = 148;
    private static final int CHECKSUM_TO = 156;
    private static final int MAGIC_FROM = 257;
    private static final int OCTAL = 8;

    /**
     * Tells the kind from the first unpacked bytes, which stay unread; null for anything else. No more than
     * {@code limit} are read.
     */
    public static @Nullable BundleKind of(PushbackInput bytes, long limit) throws IOException {
        return of(bytes.peekLine((int) Math.min(limit, HEADER_BYTES)));
    }

    public static @Nullable BundleKind of(byte[] firstBytes) {
        String start = new String(firstBytes, ISO_8859_1);
        if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6") || start.startsWith("PK\7\b")) {
            return ZIP;
        }
        boolean hasMagic = start.startsWith("ustar\0", MAGIC_FROM) || start.startsWith("ustar  \0", MAGIC_FROM);
        return hasMagic || isOldTarHeader(start) ? TAR : null;
    }

    /** The first tar had no signature, so only its checksum tells it. */
    private static boolean isOldTarHeader(String start) {
        if (start.length() < HEADER_BYTES || start.charAt(LAST_OF_NAME) != 0) {
            return false;
        }
        int sum = 0;
        for (int at = 0; at < HEADER_BYTES; at++) {
            sum += at >= CHECKSUM_FROM && at < CHECKSUM_TO ? ' ' : start.charAt(at);
        }
        return start.substring(CHECKSUM_FROM, CHECKSUM_TO).matches("[ 0]*" + Integer.toString(sum, OCTAL) + "[ \0]*");
    }

    /** Whether the name or glob is that of a tar or zip, so that a path may go on after it to name a member. */
    public static boolean isNamedSo(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return (lower.contains(".t") || lower.endsWith(".zip"))
                && lower.matches("(?s).*\\.(zip|tar(\\.\\w+)?|tgz|tbz2?|txz|tlz|tzst)");
    }

    public String damage(String fault) {
        return "the " + name().toLowerCase(Locale.ROOT) + " archive " + fault;
    }
}
