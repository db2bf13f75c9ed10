package logtally.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logtally.core.account.LineCounts;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.query.Substitution;

/** The contract for numbered fields, written as plainly as possible. A char stands for a byte. */
public final class NaiveModel {
    private static final Pattern STAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)T\\d\\d:\\d\\d:\\d\\d");

    public final LineCounts counts = new LineCounts();
    public final List<String> rejectedLines = new ArrayList<>();

    private final Query query;
    private final int maxLine;
    private final Map<String, Map<List<String>, List<List<String>>>> periods = new TreeMap<>();

    public NaiveModel(Query query, int maxLine, Map<String, String> files) {
        this.query = query;
        this.maxLine = maxLine;
        files.forEach((name, content) -> {
            List<String> lines = new ArrayList<>(List.of(content.split("\n", -1)));
            if (withoutMarks(lines.get(lines.size() - 1)).isEmpty()) {
                lines.remove(lines.size() - 1);
            }
            for (int i = 0; i < lines.size(); i++) {
                if (!take(withoutMarks(lines.get(i)).replaceFirst("\r\\z", ""))) {
                    counts.rejected++;
                    rejectedLines.add(name + ":" + (i + 1));
                }
            }
        });
    }

    private static String withoutMarks(String line) {
        return line.replaceFirst("^(\u0000|\u00EF\u00BB\u00BF)+", "");
    }

    private boolean take(String line) {
        if (line.length() > maxLine) {
            return false;
        }
        if (!query.greps.stream().allMatch(grep -> finds(grep, line))
                || query.vgreps.stream().anyMatch(grep -> finds(grep, line))) {
            counts.filtered++;
            return true;
        }
        List<String> fields = Stream.of(line.split("[ \t]+", -1))
                .filter(field -> !field.isEmpty())
                .toList();
        if (fields.isEmpty() && (!query.keyIsLine() || query.needsTime())) {
            counts.skipped++;
            return true;
        }
        Matcher stamp = STAMP.matcher(line);
        if ((query.needsTime() && !stamp.find())
                || query.fieldsUsed().stream().anyMatch(field -> Integer.parseInt(field) > fields.size())) {
            return false;
        }
        List<String> key = query.keyIsLine()
                ? List.of(line)
                : query.fields.stream().map(field -> pick(fields, field)).toList();
        for (Substitution sed : query.seds) {
            key = List.of(String.join(" ", key).replaceAll(sed.pattern, sed.template));
        }
        periods.computeIfAbsent(query.needsTime() ? stamp.group(1) + " " : "", unused -> new HashMap<>())
                .computeIfAbsent(key, unused -> new ArrayList<>())
                .add(fields);
        counts.counted++;
        return true;
    }

    private static boolean finds(String pattern, String line) {
        return Pattern.compile(pattern, Pattern.UNIX_LINES).matcher(line).find();
    }

    private static String pick(List<String> fields, String number) {
        return fields.get(Integer.parseInt(number) - 1);
    }

    /** The result in the text format. The only measure it knows is {@code distinct}. */
    public String text() {
        StringBuilder out = new StringBuilder();
        periods.forEach((period, keys) -> keys.keySet().stream()
                .filter(key -> keys.get(key).size() >= query.minCount)
                .sorted(Comparator.comparing((List<String> key) -> -rank(keys.get(key)))
                        .thenComparing(key -> key.toArray(new String[0]), Arrays::compare))
                .limit(query.number == 0 ? Long.MAX_VALUE : query.number)
                .forEach(key -> {
                    out.append(period).append(keys.get(key).size());
                    query.measures.forEach(measure -> out.append(' ').append(distinct(keys.get(key), measure)));
                    key.forEach(field -> out.append(' ').append(field.replace("\r", "\\r")));
                    out.append('\n');
                }));
        return out.toString();
    }

    private long rank(List<List<String>> lines) {
        return query.sort == Query.BY_COUNT ? lines.size() : distinct(lines, query.measures.get(query.sort));
    }

    private static long distinct(List<List<String>> lines, Measure measure) {
        return lines.stream()
                .map(fields -> pick(fields, measure.field))
                .filter(value -> !value.equals("-"))
                .distinct()
                .count();
    }
}
