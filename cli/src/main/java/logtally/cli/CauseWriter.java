package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.formats.write.Columns;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.PlainTable;
import logtally.job.insight.Cause;
import logtally.job.insight.CauseSearch;
import org.jspecify.annotations.Nullable;

/** Prints the rows of {@code why}, or says why there are none. */
final class CauseWriter {
    private final CauseSearch search;
    private final boolean hasCondition;
    private final Streams streams;

    /** The columns after {@code matched}. Each gives a count, or a count and the whole that it is a share of. */
    private final Map<String, Function<Cause, long[]>> columns = new LinkedHashMap<>();

    CauseWriter(CauseSearch search, boolean hasCondition, Streams streams) {
        this.search = search;
        this.hasCondition = hasCondition;
        this.streams = streams;
        columns.put("lines", cause -> new long[] {cause.lines});
        columns.put("share", cause -> new long[] {cause.matched, search.matched});
        if (hasCondition) {
            columns.put("rate", cause -> new long[] {cause.matched, cause.lines});
            columns.put(
                    "rate_outside", cause -> new long[] {search.matched - cause.matched, search.lines - cause.lines});
        }
        if (search.query.compare > 0) {
            columns.put("earlier", cause -> new long[] {cause.earlier});
            columns.put("earlier_share", cause -> new long[] {cause.earlier, search.earlier});
        }
    }

    void write(OutputFormat format) throws IOException {
        if (!search.leftOut.isEmpty()) {
            streams.warn(search.leftOut.size() + " fields, such as " + search.leftOut.get(0)
                    + ", were not tried; name them with -f");
        }
        if (search.causes.isEmpty()) {
            streams.say("nothing stands out: " + reason());
        } else if (format == OutputFormat.TABLE) {
            writeTable();
        } else {
            writeRows(format.writer(new Columns("where", "matched", List.copyOf(columns.keySet())), streams.out));
        }
    }

    private String reason() {
        if (search.matched == 0) {
            return hasCondition
                    ? "none of the " + search.lines + " records meets the condition"
                    : "the span has no records";
        }
        if (search.fields.isEmpty()) {
            return "the logs have no other field to try; make some with --extract";
        }
        return "no value or pair of values sets the " + totals() + " apart from "
                + (hasCondition ? "the rest" : "the " + search.earlier + " earlier ones")
                + (hasCondition && search.query.compare > 0 ? " and is worse than in the earlier span" : "");
    }

    private String totals() {
        return search.matched + (hasCondition ? " of " + search.lines : "") + " records";
    }

    private void writeTable() throws IOException {
        List<String> header = new ArrayList<>(List.of("#", "matched"));
        header.addAll(columns.keySet());
        header.add("where");
        List<List<String>> rows = new ArrayList<>();
        for (Cause cause : search.causes) {
            List<String> cells =
                    new ArrayList<>(List.of(Integer.toString(rows.size() + 1), Long.toString(cause.matched)));
            for (Function<Cause, long[]> column : columns.values()) {
                long[] counts = column.apply(cause);
                cells.add(counts.length == 1 ? Long.toString(counts[0]) : PlainTable.share(counts[0], counts[1]));
            }
            cells.add(Printable.of(cause.where.toString()));
            rows.add(cells);
        }
        PlainTable.write(header, rows, column -> column == header.size() - 1, streams.out);
        streams.print(totals() + (hasCondition ? " meet the condition" : " in the span")
                + (search.query.compare > 0 ? ", " + search.earlier + " earlier" : "") + "\n");
    }

    private void writeRows(RowSink sink) throws IOException {
        sink.begin(new RowGroup(Period.ALL.word(), search.matched, search.causes.size()));
        long rank = 0;
        for (Cause cause : search.causes) {
            List<@Nullable String> numbers = new ArrayList<>();
            columns.values().forEach(column -> numbers.add(numberOf(column.apply(cause))));
            sink.row(new Row(++rank, List.of(cause.where.toString().getBytes(UTF_8)), cause.matched, numbers));
        }
        sink.finish();
    }

    private static @Nullable String numberOf(long[] counts) {
        if (counts.length == 1) {
            return Long.toString(counts[0]);
        }
        return counts[1] == 0 ? null : Decimal.format(Decimal.ratio(BigDecimal.valueOf(counts[0]), counts[1]));
    }
}
