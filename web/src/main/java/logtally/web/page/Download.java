package logtally.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;

/** A report's rows as a file, named after the site, the report, and the days or the key. */
public final class Download {
    /** Rows go into the page itself, as a {@code data:} URL, up to this size. */
    private static final int MAX_EMBEDDED_BYTES = 64 << 10;

    private static final int MAX_PART_CHARACTERS = 60;

    public static final String ALL_ROWS = "all rows";

    final String href;
    final String text;
    /** Whether it has all rows, as {@code all rows} or {@code first 10 rows}. */
    final String extent;

    final String name;
    /** The same bytes, for a page opened from a disk, where browsers give only a {@code data:} URL its name. */
    String embedded = "";

    public Download(String href, String name, String extent) {
        this.extent = extent;
        this.href = href;
        this.name = name;
        text = name.endsWith(".csv") ? "CSV" : "JSON";
    }

    /** {@code about} are the days, or a key, or both. */
    public static String name(History history, String report, OutputFormat format, String... about) {
        List<String> parts = new ArrayList<>(List.of(history.config.site, report));
        parts.addAll(List.of(about));
        return parts.stream()
                        .map(Download::safe)
                        .filter(part -> !part.isEmpty())
                        .collect(joining("_")) + "." + format.extension();
    }

    private static String safe(String text) {
        String words = text.replaceAll("[^\\p{L}\\p{N}.-]+", "_").replaceAll("^[_.-]+|_$", "");
        return words.substring(
                0, words.offsetByCodePoints(0, Math.min(MAX_PART_CHARACTERS, words.codePointCount(0, words.length()))));
    }

    /** {@code top} is over {@code days}. A server gives all rows, and a stored page what it or the result file has. */
    static List<Download> of(RangeView view, ShownReport report, List<LocalDate> days, TopRows top) throws IOException {
        String label = view.range.label();
        if (view.live) {
            return Stream.of(OutputFormat.CSV, OutputFormat.JSONL)
                    .map(format -> new Download(
                            Urls.list(report, view.range, Urls.extensionOf(format), /* compares= */ false),
                            name(view.history, report.name, format, label),
                            ALL_ROWS))
                    .collect(toList());
        }
        List<Row> rows = top.rows;
        if (!report.query.by.isEmpty() || rows.isEmpty()) {
            return List.of();
        }
        String name = name(view.history, report.name, report.format, label);
        if (view.range.kind != DateRange.Kind.DAY) {
            Query.Builder whole = report.query.toBuilder();
            whole.period = Period.ALL;
            String url = dataUrl(report.format, whole.build(), label, rows);
            return url.isEmpty() ? List.of() : List.of(new Download(url, name, extent(top.areAll, rows.size())));
        }
        long keys = requireNonNull(view.history.facts(days.get(0)).totals.get(report.name)).keys;
        long number = report.query.number == 0 ? keys : report.query.number;
        boolean hasAll = number >= (top.areAll ? rows.size() : keys);
        Download file = new Download(Urls.result(report, view.range.first), name, extent(hasAll, number));
        if (top.areAll || number <= rows.size()) {
            file.embedded =
                    dataUrl(report.format, report.query, label, rows.subList(0, (int) Math.min(rows.size(), number)));
        }
        return List.of(file);
    }

    private static String extent(boolean hasAll, long rows) {
        return hasAll ? ALL_ROWS : "first " + Numbers.counted(rows, "row");
    }

    /** Empty if it would be too large. */
    private static String dataUrl(OutputFormat format, Query query, String period, List<Row> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowSink writer = format.fileWriter(query, out);
        writer.begin(new RowGroup(period, 0, 0));
        for (int index = 0; index < rows.size() && out.size() <= MAX_EMBEDDED_BYTES; index++) {
            writer.row(rows.get(index));
        }
        writer.finish();
        return out.size() > MAX_EMBEDDED_BYTES
                ? ""
                : "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(out.toByteArray());
    }
}
