package logtally.report.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import org.jspecify.annotations.Nullable;

/** Ranked rows with their headings, as {@code table.mustache} shows them. */
public final class Table {
    /** In characters. On a phone, longer keys stand above their numbers. */
    private static final int PHONE_KEY_WIDTH = 12;

    final String label;
    final String keyHeading;
    final List<String> headings = new ArrayList<>();
    public final List<ReportRow> rows = new ArrayList<>();

    public boolean ranks;
    /** A share of the lines says little of a row that is listed for its measure. */
    public boolean shares = true;
    /** What the columns of earlier values and of changes are about, as {@code lines} or {@code p95}; empty without them. */
    public String compared = "";

    boolean trends;

    @Nullable
    Others others;

    public Table(ShownReport report) {
        label = report.title;
        keyHeading = Printable.of(String.join(" · ", report.keyNames));
        report.query.measures.forEach(measure -> headings.add(ReportRow.heading(measure)));
    }

    /** Sets the bars, given a value for each row. */
    public void drawBars(List<@Nullable BigDecimal> values) {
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
