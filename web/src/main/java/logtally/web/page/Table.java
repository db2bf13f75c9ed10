package logtally.web.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.nightly.query.ShownReport;
import org.jspecify.annotations.Nullable;

/** Ranked rows with their headings, as {@code table.mustache} shows them. */
final class Table {
    /** In characters. On a phone, longer keys stand above their numbers. */
    private static final int PHONE_KEY_WIDTH = 12;

    final String label;
    final String keyHeading;
    final List<String> headings = new ArrayList<>();
    final List<ReportRow> rows = new ArrayList<>();

    boolean ranks;
    /** A share of the lines says little of a row that is listed for its measure. */
    boolean shares = true;
    /** What the columns of earlier values and of changes are about, as {@code lines} or {@code p95}; empty without them. */
    String compared = "";

    /** Whether the changes are over fewer hours than the lines are, so that each shows both of its numbers. */
    boolean partial;

    boolean trends;

    @Nullable
    Others others;

    Table(ShownReport report) {
        label = report.title;
        keyHeading = Printable.of(String.join(" · ", report.keyNames));
        report.query.measures.forEach(measure -> headings.add(ReportRow.heading(measure)));
    }

    /** Sets the bars, given a value for each row. */
    void drawBars(List<@Nullable BigDecimal> values) {
        double highest = values.stream().mapToDouble(Chart::height).max().orElse(0);
        for (int index = 0; index < rows.size(); index++) {
            rows.get(index).bar = Numbers.bar(Chart.height(values.get(index)), highest);
        }
    }

    boolean stacked() {
        boolean isNarrow = headings.isEmpty() && compared.isEmpty() && !trends;
        return !isNarrow
                || rows.stream().flatMap(row -> row.key.stream()).anyMatch(field -> field.length() > PHONE_KEY_WIDTH);
    }

    /** The keys that are not listed, as one row. */
    static final class Others {
        final String text;
        final String count;
        final String share;

        /** {@code keys} is 0 if it is not known. */
        Others(long keys, long lines, long allLines) {
            text = "All others" + (keys > 0 ? " (" + Numbers.counted(keys, "key") + ")" : "");
            count = Numbers.grouped(lines);
            share = Numbers.share((double) lines / allLines);
        }
    }
}
