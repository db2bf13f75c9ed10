package logtally.web.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.core.measure.MeasureKind;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** One row of a report's table. */
final class ReportRow {
    /** A key may be a whole line of 16 MiB. The result file has all of it. */
    private static final int MAX_KEY_CHARACTERS = 300;

    private static final int MAX_CHARACTER_BYTES = 4;

    final long rank;
    final List<String> key;
    final String count;
    final String share;
    final List<Cell> cells = new ArrayList<>();

    /** The key's own page, or empty. */
    String href = "";

    /** The view of its lines, or empty. */
    String linesHref = "";

    String bar = "";
    /** The earlier value of what the report ranks by, and the change from it. */
    String before = "";

    @Nullable
    Badge change;

    @Nullable
    Sparkline trend;

    @Nullable
    HourStrip when;

    /** {@code lines} are those of all keys. */
    ReportRow(Row row, List<Measure> measures, long lines) {
        rank = row.rank;
        key = shown(row.key);
        count = Numbers.grouped(row.count);
        share = Numbers.share(lines == 0 ? 0 : (double) row.count / lines);
        for (int index = 0; index < measures.size(); index++) {
            cells.add(new Cell(measures.get(index), row.measures.get(index)));
        }
    }

    /** Each field as text that is safe to show. */
    static List<String> shown(List<byte[]> key) {
        List<String> fields = new ArrayList<>(key.size());
        for (byte[] field : key) {
            int enough = (MAX_KEY_CHARACTERS + 1) * MAX_CHARACTER_BYTES;
            String text = Printable.decode(field, 0, Math.min(field.length, enough));
            if (text.codePointCount(0, text.length()) > MAX_KEY_CHARACTERS) {
                text = text.substring(0, text.offsetByCodePoints(0, MAX_KEY_CHARACTERS)) + "…";
            }
            fields.add(Printable.of(text));
        }
        return fields;
    }

    /** A measure's column heading, as {@code total bytes}, {@code p95 duration} or {@code rate status>=500}. */
    static String heading(Measure measure) {
        if (measure.name != null) {
            return Printable.of(measure.name);
        }
        if (measure.kind == MeasureKind.UNIQUES && measure.field.equals("client")) {
            return "unique clients";
        }
        return Printable.of(
                shortHeading(measure) + " " + (measure.condition == null ? measure.field : measure.condition));
    }

    static String shortHeading(Measure measure) {
        return measure.kind == MeasureKind.SUM ? "total" : measure.word;
    }

    /** What the bars show: the measure that ranks the rows, or else their count. */
    static @Nullable BigDecimal rankedValue(Query query, Row row) {
        if (query.sort < 0) {
            return BigDecimal.valueOf(row.count);
        }
        String value = row.measures.get(query.sort);
        return value == null ? null : query.measures.get(query.sort).numberOf(value);
    }

    /** The value of one measure. */
    static final class Cell {
        final String heading;
        final String text;
        /** As in the result file. */
        final String exact;

        Cell(Measure measure, @Nullable String value) {
            heading = heading(measure);
            text = value == null
                    ? "–"
                    : Unit.of(measure) == Unit.TIME ? value : Unit.of(measure).write(new BigDecimal(value));
            exact = value == null ? "no value" : value;
        }
    }
}
