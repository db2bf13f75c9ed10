package logtally.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import logtally.core.bytes.Span;

/** Users' bytes as text that can be shown. */
public final class Printable {
    private static final int EXCERPT_BYTES = 120;
    private static final int MAX_CONTINUATION_BYTES = 3;

    private Printable() {}

    /** Decodes UTF-8, and writes each byte that is not as {@code \xE9}. */
    public static String decode(byte[] bytes, int from, int to) {
        String plain = new String(bytes, from, to - from, UTF_8);
        if (plain.indexOf('\uFFFD') < 0) {
            return plain;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer out = CharBuffer.allocate(4 * (to - from));
        for (CoderResult result = decoder.decode(in, out, true);
                result.isError();
                result = decoder.decode(in, out, true)) {
            out.put(hex(in.get() & 0xFF));
        }
        return out.flip().toString();
    }

    /** Escapes control characters, which a terminal would obey, and the marks that reverse the direction of text. */
    public static String of(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            int named = "\t\n\r".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("tnr".charAt(named));
            } else if (c < ' ' || c == 0x7F) {
                out.append(hex(c));
            } else if (Character.isISOControl(c) || isDirectional(c)) {
                out.append(String.format(Locale.ROOT, "\\u%04X", (int) c));
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    /** The start of some bytes, for a message. */
    public static String excerpt(byte[] bytes, int from, int to) {
        int end = Math.min(to, from + EXCERPT_BYTES);
        // A character cut in two would look like bytes that are not UTF-8.
        for (int back = 0; back < MAX_CONTINUATION_BYTES && end < to && (bytes[end] & 0xC0) == 0x80; back++) {
            end--;
        }
        return of(decode(bytes, from, end)) + (end < to ? "..." : "");
    }

    public static String excerpt(Span span) {
        return excerpt(span.bytes, span.from, span.to);
    }

    private static boolean isDirectional(char c) {
        return (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || c == 0x200E
                || c == 0x200F
                || c == 0x061C;
    }

    private static String hex(int value) {
        String digits = "0123456789ABCDEF";
        return "\\x" + digits.charAt(value >> 4) + digits.charAt(value & 0xF);
    }

    /** A word of a command line, in quotes unless a shell would take it as it is. */
    public static String shellWord(String word) {
        return word.matches("[\\w.,:/=+%@-][\\w.,:/=+#%@-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
