package logtally.parse.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/** Apache's {@code %t} and <code>%{format}t</code>. Neighbours that spell one time between them become one field. */
final class ApacheTime {
    private static final String CUSTOM = "time_custom";
    private static final String BETWEEN_PIECES = " \t.,:/-_T";

    /** Each of strftime's letters, with its {@code java.time} pattern and an example. */
    private static final String[][] CONVERSIONS = {
        {"a", "EEE", "Mon"},
        {"A", "EEEE", "Monday"},
        {"bh", "MMM", "Mar"},
        {"B", "MMMM", "March"},
        {"c", "EEE MMM ppd HH:mm:ss yyyy", "Mon Mar 10 10:00:01 2025"},
        {"d", "dd", "10"},
        {"Dx", "MM/dd/yy", "03/10/25"},
        {"e", "ppd", "10"},
        {"F", "yyyy-MM-dd", "2025-03-10"},
        {"H", "HH", "10"},
        {"I", "hh", "10"},
        {"j", "DDD", "069"},
        {"k", "ppH", "10"},
        {"l", "pph", "10"},
        {"m", "MM", "03"},
        {"M", "mm", "00"},
        {"p", "a", "AM"},
        {"r", "hh:mm:ss a", "10:00:01 AM"},
        {"R", "HH:mm", "10:00"},
        {"S", "ss", "01"},
        {"t", "\t", "\t"},
        {"TX", "HH:mm:ss", "10:00:01"},
        {"y", "yy", "25"},
        {"Y", "yyyy", "2025"},
        {"z", "Z", "+0000"},
        {"Z", "z", "UTC"},
        {"%", "%", "%"},
    };

    private final StringBuilder pattern = new StringBuilder();
    private final StringBuilder sample = new StringBuilder();

    private ApacheTime() {}

    static void add(String argument, Template into) {
        // These choose the moment, not how it is written.
        String format = argument.replaceFirst("^(begin|end)(:|$)", "");
        String epoch = Map.of("sec", "sec", "%s", "sec", "msec", "time_ms", "usec", "time_us")
                .get(format);
        if (format.isEmpty()) {
            into.literal("[").variable(NginxVariables.named("time_local")).literal("]");
        } else if (epoch != null) {
            into.variable(new Variable(epoch, ValueShape.NUMBER));
        } else {
            ApacheTime piece = new ApacheTime();
            piece.translate(format);
            piece.addTo(into, format.endsWith("sec_frac") ? format : CUSTOM);
        }
    }

    private void translate(String format) {
        if (format.equals("msec_frac") || format.equals("usec_frac")) {
            int digits = format.equals("msec_frac") ? 3 : 6;
            pattern.append("S".repeat(digits));
            sample.append("0".repeat(digits));
            return;
        }
        int at = 0;
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
            literal(format.substring(at, percent));
            at = Math.min(format.length(), percent + 2);
            convert(format.substring(percent + 1, at), format);
        }
        literal(format.substring(at));
    }

    private void convert(String letter, String format) {
        for (String[] conversion : CONVERSIONS) {
            if (!letter.isEmpty() && conversion[0].contains(letter)) {
                pattern.append(conversion[1]);
                sample.append(conversion[2]);
                return;
            }
        }
        throw Template.refusal("cannot read the %" + letter + " in %{" + Template.excerpt(format, 0)
                + "}t; describe the line with regex:RE and --time-format");
    }

    private void literal(String text) {
        if (!text.isEmpty()) {
            pattern.append(quoted(text));
            sample.append(text);
        }
    }

    private static String quoted(String text) {
        return text.matches("[ .,:/-]*") ? text : "'" + text.replace("'", "''") + "'";
    }

    private void addTo(Template into, String nameIfAlone) {
        Variable last = into.last();
        String between = into.tail();
        String name = nameIfAlone;
        if (last != null && last.name.equals(CUSTOM) && continues(requireNonNull(last.timePattern), between)) {
            into.removeLast();
            pattern.insert(0, last.timePattern + quoted(between));
            sample.insert(0, last.sample + between);
            name = CUSTOM;
        }
        // A piece such as %Z or %p has no digit, by which a stamp is told from other text.
        Variable stamp = sample.toString().matches("\\D*")
                ? new Variable(name, sample.indexOf(" ") < 0 ? ValueShape.WORD : ValueShape.TEXT)
                : Variable.stamp(name, sample.toString());
        stamp.sample = sample.toString();
        stamp.timePattern = pattern.toString();
        into.variable(stamp);
    }

    /** A piece that repeats a unit, as the end of a request after its start does, is a time of its own. */
    private boolean continues(String earlier, String between) {
        return Collections.disjoint(unitsOf(earlier), unitsOf(pattern.toString()))
                && (between.isEmpty() || (between.length() == 1 && BETWEEN_PIECES.contains(between)));
    }

    /** The parts of a time that a pattern has, by their letters. */
    static Set<Character> unitsOf(String pattern) {
        String letters = pattern.replaceAll("'[^']*'|[^yMdDHhmsSaZz]", "")
                .replace("D", "Md")
                .replace('h', 'H');
        return letters.chars().mapToObj(letter -> (char) letter).collect(toSet());
    }
}
