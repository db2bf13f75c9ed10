package logtally.report.page;

import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.write.OutputFormat;

/** A report's rows as a file, named after the site, the report and the days. */
public final class Download {
    /** Rows go into the page itself, as a {@code data:} URL, up to this size. */
    private static final int MAX_EMBEDDED_BYTES = 64 << 10;

    private static final int MAX_SITE_CHARACTERS = 60;

    final String href;
    final String text;
    final String name;
    /** The same bytes, for a page opened from a disk, where browsers give only a {@code data:} URL its name. */
    String embedded = "";

    public Download(String href, String name) {
        this.href = href;
        this.name = name;
        text = name.endsWith(".csv") ? "CSV" : "JSON";
    }

    public static String name(History history, String report, String days, String extension) {
        StringBuilder site = new StringBuilder();
        for (char c : history.site().toCharArray()) {
            boolean isKept = Character.isLetterOrDigit(c) || (site.length() > 0 && (c == '.' || c == '-'));
            if (isKept || (site.length() > 0 && site.charAt(site.length() - 1) != '_')) {
                site.append(isKept ? c : '_');
            }
        }
        site.setLength(Math.min(site.length(), MAX_SITE_CHARACTERS));
        boolean isParted = site.length() == 0 || site.charAt(site.length() - 1) == '_';
        return site + (isParted ? "" : "_") + report + "_" + days + "." + extension;
    }

    /** {@code rows} are the first over {@code days}, and {@code areAll} if no others follow. */
    static List<Download> of(RangeView view, ShownReport report, List<LocalDate> days, List<Row> rows, boolean areAll)
            throws IOException {
        String label = view.range.label();
        if (view.live) {
            return Stream.of("csv", "json")
                    .map(kind -> new Download(
                            Urls.list(view, report, days, "." + kind),
                            name(view.history, report.name, label, kind.replace("json", "jsonl"))))
                    .collect(toList());
        }
        if (!report.query.by.isEmpty() || rows.isEmpty()) {
            return List.of();
        }
        String name = name(view.history, report.name, label, report.format.extension());
        long number = report.query.number == 0 ? Long.MAX_VALUE : report.query.number;
        List<Row> listed = rows.subList(0, (int) Math.min(rows.size(), number));
        if (view.range.kind != DateRange.Kind.DAY) {
            Query.Builder whole = report.query.toBuilder();
            whole.period = Period.ALL;
            String url = dataUrl(report.format, whole.build(), label, rows);
            return url.isEmpty() ? List.of() : List.of(new Download(url, name));
        }
        Download file = new Download(Urls.result(report, view.range.first), name);
        file.embedded = areAll || listed.size() == number ? dataUrl(report.format, report.query, label, listed) : "";
        return List.of(file);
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
