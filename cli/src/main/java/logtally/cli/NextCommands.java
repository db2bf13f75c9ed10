package logtally.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.formats.storage.Storages;
import logtally.job.insight.Description;
import logtally.job.insight.FieldSummary;
import logtally.job.insight.TimeSummary;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import org.jspecify.annotations.Nullable;

/** The three commands that {@code describe} offers, each with the user's own filters and inputs. */
final class NextCommands {
    private static final int NUMBER = 3;

    final List<String> commands = new ArrayList<>();

    private final StringBuilder ending = new StringBuilder();

    NextCommands(Description log, CommandLine line) {
        // A header may be a secret, which must not reach a screen or a ticket.
        for (OptionValue value :
                line.options(option -> InsightCommand.shapesRecords(option) && option != Option.HEADER)) {
            ending.append(' ').append(value.option);
            value.values.forEach(word -> ending.append(' ').append(Printable.shellWord(word)));
        }
        for (String input : line.operands) {
            ending.append(' ')
                    .append(Printable.shellWord(
                            (input.matches("(?s)-.+") ? "./" : "") + Storages.withoutSecrets(input)));
        }
        String bad = log.errorCount > 0 ? String.valueOf(log.isError) : slow(log);
        if (bad != null) {
            add("why", bad);
        }
        TimeSummary times = log.timeline();
        if (times != null) {
            String length = times.periods.length();
            String period = length.equals("1d") ? "day" : length.endsWith("d") ? "month" : length;
            add("--per", period, "-m", bad == null ? "count" : "count:" + bad);
        }
        List<String> keys = log.usefulKeys();
        keys.addAll(
                0,
                Stream.of("route", "shape")
                        .filter(log.derived::contains)
                        .limit(1)
                        .collect(toList()));
        keys.forEach(key -> add("-f", key));
        add("-m", "count");
        add("--sample");
        add("--lines");
    }

    private static @Nullable String slow(Description log) {
        return log.fields.stream()
                .filter(field -> field.name.equals("duration") && !field.numbers.isEmpty())
                .map(field -> "duration>" + field.numbers.get(FieldSummary.MEASURES.indexOf("p95")))
                .findFirst()
                .orElse(null);
    }

    private void add(String... words) {
        if (commands.size() < NUMBER) {
            commands.add(
                    "logtally " + Stream.of(words).map(Printable::shellWord).collect(joining(" ")) + ending);
        }
    }
}
