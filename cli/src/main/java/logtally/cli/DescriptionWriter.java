package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.core.result.Row;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.PlainTable;
import logtally.job.insight.Description;
import logtally.job.insight.FieldSummary;
import logtally.job.insight.TimeSummary;

/** Prints a {@link Description}: as one screen for people, or as one JSON object. */
final class DescriptionWriter {
    private static final int MAX_ROWS = 24;
    private static final int TOP_CHARACTERS = 78;
    private static final int LINE_CHARACTERS = 100;
    private static final String BLOCKS = " ▁▂▃▄▅▆▇█";

    private final Description log;
    private final LineCounts total;
    private final OutputStream out;

    DescriptionWriter(Description log, OutputStream out) {
        this.log = log;
        this.out = out;
        total = log.accounts.summary.total;
    }

    void write(OutputFormat format, CommandLine line) throws IOException {
        List<String> next = new NextCommands(log, line).commands;
        if (format == OutputFormat.JSONL) {
            DescriptionJson.write(log, next, out);
            return;
        }
        writeHead();
        writeFields();
        if (log.isError != null) {
            print("", "");
            print("errors", log.errorCount + " with " + log.isError);
            for (Row error : log.errors) {
                String key = error.key.stream().map(DescriptionWriter::shown).collect(joining(" "));
                print("", error.count + " " + cut(key, LINE_CHARACTERS));
            }
        }
        print("", "");
        for (int index = 0; index < next.size(); index++) {
            print(index == 0 ? "next" : "", next.get(index));
        }
    }

    private void print(String label, String text) throws IOException {
        out.write(
                (String.format(Locale.ROOT, "%-9s%s", label, Printable.of(text)).stripTrailing() + "\n")
                        .getBytes(UTF_8));
    }

    private void writeHead() throws IOException {
        Summary summary = log.accounts.summary;
        print(
                "format",
                (log.formats.isEmpty() ? "none" : String.join(", ", log.formats)) + "; " + summary.files
                        + (summary.files == 1 ? " file, " : " files, ") + summary.bytes + " bytes");
        print(
                "records",
                total.lines() + ": " + total.counted + " counted, " + total.filtered + " filtered, " + total.rejected
                        + " rejected, " + total.skipped + " skipped");
        TimeSummary times = log.timeline();
        if (times == null) {
            print(
                    "time",
                    total.counted == 0
                            ? "none, since no record was counted"
                            : "none found; --time-field and --time-format say where and how it is written");
            return;
        }
        print("time", times.first + " to " + times.last + "; peak " + times.peakCount + " a minute at " + times.peak);
        long[] counts =
                times.periods.bars().stream().mapToLong(bar -> bar.records).toArray();
        double highest = (double) Arrays.stream(counts).max().orElseThrow();
        StringBuilder blocks = new StringBuilder();
        for (long count : counts) {
            blocks.append(BLOCKS.charAt((int) Math.ceil((double) count / highest * (BLOCKS.length() - 1))));
        }
        print("", blocks + "  by " + times.periods.length());
    }

    private void writeFields() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        Map<List<String>, String> firstWith = new HashMap<>();
        List<String> constant = new ArrayList<>();
        List<String> alike = new ArrayList<>();
        List<String> empty = new ArrayList<>();
        List<String> more = new ArrayList<>();
        for (FieldSummary field : log.fields) {
            List<String> cells =
                    List.of(PlainTable.share(field.filled, total.counted), Long.toString(field.distinct), topOf(field));
            String twin = field.distinct > 1 ? firstWith.putIfAbsent(cells, field.name) : null;
            if (field.filled == 0) {
                empty.add(field.name);
            } else if (field.distinct == 1 && field.filled == total.counted && log.fields.size() > MAX_ROWS) {
                constant.add(field.name + "=" + cut(shown(field.top.get(0).key.get(0)), TOP_CHARACTERS / 3));
            } else if (twin != null) {
                alike.add(field.name + " as " + twin);
            } else if (rows.size() >= MAX_ROWS) {
                more.add(field.name);
            } else {
                rows.add(List.of(Printable.of(field.name), cells.get(0), cells.get(1), cells.get(2)));
                if (!field.numbers.isEmpty() && field.distinct > field.top.size()) {
                    rows.add(List.of("", "", "", numbersOf(field)));
                }
            }
        }
        more.addAll(log.leftOut);
        if (!rows.isEmpty()) {
            print("", "");
            PlainTable.write(
                    List.of("field", "filled", "distinct", "top"), rows, column -> column == 0 || column == 3, out);
        }
        printList("always", constant);
        printList("alike", alike);
        printList("empty", empty);
        printList("more", more);
        printList("derived", log.derived);
    }

    private void printList(String label, List<String> items) throws IOException {
        StringJoiner text = new StringJoiner(", ");
        int shown = 0;
        while (shown < items.size() && text.length() < LINE_CHARACTERS) {
            text.add(items.get(shown++));
        }
        if (shown > 0) {
            print(label, text + (shown < items.size() ? " and " + (items.size() - shown) + " more" : ""));
        }
    }

    /** The top values and their shares, each cut so that all fit in the column. */
    private String topOf(FieldSummary field) {
        StringJoiner top = new StringJoiner(", ");
        for (int index = 0; index < field.top.size(); index++) {
            Row row = field.top.get(index);
            String share = " " + PlainTable.share(row.count, total.counted);
            int room = (TOP_CHARACTERS - top.length()) / (field.top.size() - index) - share.length();
            top.add(cut(shown(row.key.get(0)), room) + share);
        }
        return top.toString();
    }

    private static String numbersOf(FieldSummary field) {
        StringJoiner numbers = new StringJoiner(", ");
        for (int index = 0; index < field.numbers.size(); index++) {
            String measure = FieldSummary.MEASURES.get(index);
            numbers.add(
                    measure + (field.isEstimated() && measure.startsWith("p") ? " ≈" : " ") + field.numbers.get(index));
        }
        return numbers.toString();
    }

    private static String shown(byte[] value) {
        return Printable.of(Printable.decode(value, 0, Math.min(value.length, 4 * LINE_CHARACTERS)));
    }

    /** Cuts out the middle, since paths and user agents often begin alike. */
    private static String cut(String text, int characters) {
        if (text.codePointCount(0, text.length()) <= characters) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, characters / 2)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -(characters - 1) / 2));
    }
}
