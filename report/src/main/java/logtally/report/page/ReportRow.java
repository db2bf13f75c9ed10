package logtally.report.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.core.measure.Measure;
import logtally.core.measure.MeasureKind;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** One row of a report's table. */
final class ReportRow {
    /** A key may be a whole line of 16 MiB. The result file has all of it. */
    private static final int MAX_KEY_CHARACTERS = 300;

    private static final int MAX_CHARACTER_BYTES = 4;

    final List<String> key = new ArrayList<>();
    final String bar;
    final String count;
    final String share;
    final List<Cell> cells = new ArrayList<>();
    final @Nullable Trend trend;

    ReportRow(Row row, List<Measure> measures, long lines, String bar, @Nullable Trend trend) {
        for (byte[] field : row.key) {
            key.add(shown(field));
        }
        this.bar = bar;
        count = Numbers.grouped(row.count);
        share = Numbers.share((double) row.count / lines);
        for (int index = 0; index < measures.size(); index++) {
            cells.add(new Cell(measures.get(index), row.measures.get(index)));
        }
        this.trend = trend;
    }

    private static String shown(byte[] field) {
        int enough = (MAX_KEY_CHARACTERS + 1) * MAX_CHARACTER_BYTES;
        String text = Printable.decode(field, 0, Math.min(field.length, enough));
        if (text.codePointCount(0, text.length()) > MAX_KEY_CHARACTERS) {
            text = text.substring(0, text.offsetByCodePoints(0, MAX_KEY_CHARACTERS)) + "…";
        }
        return Printable.of(text);
    }

    /** A measure's column heading, as {@code total bytes}, {@code p95 duration} or {@code rate status>=500}. */
    static String heading(Measure measure) {
        if (measure.kind == MeasureKind.UNIQUES && measure.field.equals("client")) {
            return "unique clients";
        }
        String word = measure.kind == MeasureKind.SUM ? "total" : measure.word;
        return Printable.of(word + " " + (measure.condition == null ? measure.field : measure.condition));
    }

    /** The value of one measure. */
    static final class Cell {
        final String heading;
        final String text;
        /** As in the result file. */
        final String exact;

        Cell(Measure measure, @Nullable String value) {
            heading = heading(measure);
            text = value == null ? "–" : Unit.of(measure).write(new BigDecimal(value));
            exact = value == null ? "no value" : value;
        }
    }
}
