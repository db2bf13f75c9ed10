package logtally.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import logtally.core.Printable;

/** Writes the commands that the pages show, so that a shell reads every word as text. */
public final class Commands {
    private Commands() {}

    /** {@code options} are the words after the report's name. */
    public static String rollup(History history, String report, List<String> options) {
        StringJoiner line = new StringJoiner(" ").add("logtally rollup");
        line.add(quoted(history.configName())).add(quoted(report));
        options.forEach(word -> line.add(quoted(word)));
        return line.toString();
    }

    static String serve(History history) {
        return "logtally serve " + quoted(history.configName());
    }

    private static String quoted(String word) {
        boolean isPlain = !word.isEmpty();
        for (int at = 0; at < word.length(); at++) {
            char c = word.charAt(at);
            isPlain &= c < 0x80 && (Character.isLetterOrDigit(c) || "-_./:=,".indexOf(c) >= 0);
        }
        return isPlain ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The condition that a field has this value. It is a pattern if the value cannot be typed after {@code =}. */
    public static String equalTo(String field, byte[] value) {
        String text = new String(value, UTF_8);
        boolean isPlain = text.indexOf('\uFFFD') < 0
                && Printable.of(text).equals(text)
                && (text.isEmpty() || "=~<>".indexOf(text.charAt(0)) < 0);
        return isPlain ? field + "=" + text : field + "~^" + literal(value) + "$";
    }

    /** The condition that a field has this text somewhere, in either case. */
    public static String contains(String field, byte[] text) {
        return field + "~(?i)" + literal(text);
    }

    /** To a pattern, each byte that is not UTF-8 is one U+FFFD. */
    private static String literal(byte[] bytes) {
        StringBuilder pattern = new StringBuilder();
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, text, true).isError()) {
            in.get();
            text.put('\uFFFD');
        }
        for (char c : text.flip().toString().toCharArray()) {
            String one = String.valueOf(c);
            if (c == '\uFFFD' || !Printable.of(one).equals(one)) {
                pattern.append("\\x{")
                        .append(Integer.toHexString(c).toUpperCase(Locale.ROOT))
                        .append('}');
            } else {
                pattern.append("\\.+*?()|[]{}^$".indexOf(c) >= 0 ? "\\" : "").append(c);
            }
        }
        return pattern.toString();
    }
}
