package logtally.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.core.query.Comparison;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;
import logtally.nightly.query.TallyQuery;

/** Writes the commands that the pages show, so that a shell reads every word as text. */
public final class Commands {
    private Commands() {}

    /** The command that gives a query's answer. Days that no single span can name take a command for each stretch. */
    public static String rollup(History history, ShownReport report, TallyQuery query) {
        StringJoiner lines = new StringJoiner("\n");
        for (NavigableSet<LocalDate> days : Dates.stretchesOf(
                query.days,
                (day, next) -> next.equals(
                        query.daysEarlier > 0 ? day.plusDays(1) : history.days().higher(day)))) {
            List<String> words = new ArrayList<>();
            conditionsOf(report, query).forEach(condition -> words.addAll(List.of("--where", condition)));
            words.addAll(List.of(
                    "--since", days.first().toString(), "--until", days.last().toString()));
            words.addAll(query.period == Period.ALL ? List.of() : List.of("--per", query.period.word()));
            words.addAll(query.daysEarlier == 0 ? List.of() : List.of("--compare", query.daysEarlier + "d"));
            words.addAll(query.sort == Query.BY_CHANGE ? List.of("--sort", "change") : List.of());
            words.addAll(
                    query.minCount == report.query.minCount
                            ? List.of()
                            : List.of("--min-count", Long.toString(query.minCount)));
            words.addAll(List.of("-n", Long.toString(query.number)));
            lines.add(rollup(history, report, words));
        }
        return lines.toString();
    }

    /** A query that has {@link TallyQuery#keys} must have just one. */
    private static List<String> conditionsOf(ShownReport report, TallyQuery query) {
        List<String> conditions = query.wheres.stream().map(Object::toString).collect(toList());
        if (query.keys != null) {
            List<byte[]> fields = StoredKeys.fieldsOf(query.keys.get(0), report.keyNames.size());
            for (int index = 0; index < fields.size(); index++) {
                conditions.add(equalTo(report.keyNames.get(index), fields.get(index)));
            }
        }
        return conditions;
    }

    /** With a placeholder for the key. */
    static String historyOfAnyKey(History history, ShownReport report) {
        List<String> words = new ArrayList<>(List.of("--where", report.keyNames.get(0) + "=VALUE", "--per", "day"));
        words.addAll(report.query.minCount > 1 ? List.of("--min-count", "1") : List.of());
        return rollup(history, report, words);
    }

    private static String rollup(History history, ShownReport report, List<String> options) {
        StringJoiner line = new StringJoiner(" ").add("logtally rollup");
        line.add(quoted(history.configName())).add(quoted(report.name));
        options.forEach(word -> line.add(quoted(word)));
        return line.toString();
    }

    /** The command that prints the lines which a report has counted on some days. */
    static String lines(History history, ShownReport report, DateRange range) {
        return "logtally --config " + quoted(history.configName()) + " --report " + quoted(report.name) + " --since "
                + range.first + " --until " + range.last + " --lines";
    }

    static String serve(History history) {
        return "logtally serve " + quoted(history.configName());
    }

    static String quoted(String word) {
        boolean isPlain = !word.isEmpty();
        for (int at = 0; at < word.length(); at++) {
            char c = word.charAt(at);
            isPlain &= c < 0x80 && (Character.isLetterOrDigit(c) || "-_./:=,".indexOf(c) >= 0);
        }
        return isPlain ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The condition that a field has this value. It is a pattern where {@code =} would read the value as something else. */
    public static String equalTo(String field, byte[] value) {
        String text = new String(value, UTF_8);
        // A level equals every spelling of its class.
        boolean isPlain = text.matches("[\\p{L}\\p{N}_/.:,@%+*?&#-]*") && !field.startsWith("level");
        return isPlain ? field + "=" + text : field + "~^" + literal(value) + "$";
    }

    /** The condition for a question over logs that a field has this value, or has not. What cannot be typed is a pattern. */
    static String valueIs(String field, byte[] value, boolean wanted) {
        String text = new String(value, UTF_8);
        // On a list of upstreams, = looks at one item, and a pattern at the whole.
        boolean isText = !text.contains("\uFFFD") && Printable.of(text).equals(text) && !field.startsWith("upstream_");
        Comparison.Operator ofText = wanted ? Comparison.Operator.EQUALS : Comparison.Operator.DIFFERS;
        Comparison.Operator ofPattern = wanted ? Comparison.Operator.MATCHES : Comparison.Operator.LACKS;
        return Comparison.of(field, isText ? ofText : ofPattern, isText ? text : "^" + literal(value) + "$")
                .toString();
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
            if (c == '\uFFFD' || c == ' ' || !Printable.of(one).equals(one)) {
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
