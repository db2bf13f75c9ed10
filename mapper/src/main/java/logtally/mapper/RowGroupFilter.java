package logtally.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.account.Notices;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.ColumnType;
import logtally.core.input.TableColumn;
import logtally.core.input.TableFooter;
import logtally.core.input.TableRows;
import logtally.core.measure.Decimal;
import logtally.core.query.Comparison;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.RecordParser;
import logtally.mapper.expression.ComparisonFilter;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/**
 * Finds the row groups of a table that some queries would count nothing in. It makes two rows of a group's statistics, one
 * of each column's least value and one of its greatest, and has the queries' own steps read those.
 */
final class RowGroupFilter {
    private static final int LEAST = 0;
    private static final int GREATEST = 1;
    private static final byte[] UNKNOWN = {'?'};
    /** The items of a list that mean just their text, and no class, range, network or file. */
    private static final String PLAIN_ITEM = "\\d+|[A-Za-z_/][\\w/-]*";

    private final TableFooter footer;
    private final RecordParser parser;
    private final Block block;
    private final TableRows table;
    private final QueryMapper[] queries;
    private final Selection rows = new Selection();
    /** Of the current group. */
    private final Map<String, TableFooter.Bounds> bounds = new HashMap<>();

    /** The fields have begun on the block, whose table has the columns that they read. */
    RowGroupFilter(TableFooter footer, Fields fields, Block block, QueryMapper[] queries) {
        this.footer = footer;
        this.block = block;
        this.queries = queries;
        parser = fields.parser;
        table = requireNonNull(block.table);
    }

    BitSet unwanted() {
        BitSet unwanted = new BitSet();
        boolean mayFilter = !parser.scanner.readsWords();
        for (QueryMapper query : queries) {
            // --compare tells how well the logs cover its earlier span, from all of their lines.
            mayFilter &= query.query.compare == 0 && (hasSpan(query.query) || !query.wheres.isEmpty());
        }
        for (int group = 0; mayFilter && group < footer.groups(); group++) {
            parseBounds(group);
            boolean missed = parser.blanks.isEmpty() && parser.misfits.isEmpty();
            for (QueryMapper query : queries) {
                missed = missed
                        && (missesSpan(query)
                                || query.wheres.stream().anyMatch(where -> where.neverHolds(this::neverHolds)));
            }
            unwanted.set(group, missed);
        }
        return unwanted;
    }

    private static boolean hasSpan(Query query) {
        return query.since != Query.EARLIEST || query.until != Query.LATEST;
    }

    private void parseBounds(int group) {
        TableRows.startIn(block);
        bounds.clear();
        ByteBuilder texts = new ByteBuilder();
        for (String path : table.paths()) {
            TableFooter.Bounds known = footer.bounds(group, path);
            bounds.compute(path, (unused, old) -> known);
            TableColumn column = table.column(path);
            for (byte[] text : known == null ? List.of(UNKNOWN, UNKNOWN) : List.of(known.least, known.greatest)) {
                column.addRow(column.addValue(texts.length(), texts.append(text).length()));
            }
        }
        TableRows.finishIn(block, texts, 2);
        parser.batch.forgetBlock();
        parser.batch.begin(block, 0);
        for (int at = block.from; at < block.to; at += TableRows.PLACEHOLDER_BYTES) {
            parser.batch.records.set(parser.batch.size++, at, at + 1);
        }
        parser.parse(rows.selectAll(parser.batch));
    }

    /** A row with no time would be rejected, which the user must be told of. */
    private boolean missesSpan(QueryMapper query) {
        if (!hasSpan(query.query)
                || parser.seconds[LEAST] == LineTime.NO_TIME
                || parser.seconds[GREATEST] == LineTime.NO_TIME) {
            return false;
        }
        TableColumn source = parser.columnOfTime(table, LEAST);
        for (Map.Entry<String, TableFooter.Bounds> column : bounds.entrySet()) {
            if (table.column(column.getKey()) == source && source == parser.columnOfTime(table, GREATEST)) {
                TableFooter.Bounds known = column.getValue();
                // An epoch's unit is told by its length.
                boolean isInOrder = typeOf(column.getKey()) == ColumnType.TIME
                        || (typeOf(column.getKey()) == ColumnType.INTEGER
                                && known.least.length == known.greatest.length
                                && query.query.parsing.timeFormat == null);
                return isInOrder
                        && !known.mayHaveNulls
                        && query.times.missesAll(parser, LEAST, GREATEST, slackIn(query.query.parsing.zone));
            }
        }
        return false;
    }

    /** Where the clock is put back, a later instant reads as an earlier time. */
    private long slackIn(@Nullable ZoneId zone) {
        ZoneOffsetTransition next = zone == null
                ? null
                : zone.getRules().nextTransition(Instant.ofEpochSecond(parser.seconds[LEAST] - Period.SECONDS_PER_DAY));
        boolean isSteady = next == null || next.toEpochSecond() > parser.seconds[GREATEST] + Period.SECONDS_PER_DAY;
        return isSteady ? 0 : Period.SECONDS_PER_DAY;
    }

    private ColumnType typeOf(@Nullable String column) {
        return footer.columns().getOrDefault(column, ColumnType.OTHER);
    }

    private boolean neverHolds(ComparisonFilter where) {
        Comparison condition = where.comparison;
        String path = where.column().tableColumn();
        TableFooter.Bounds known = bounds.get(path);
        if (condition.probablyMeant() != null) {
            return false; // Its warning depends on all rows.
        }
        if (where.column().isOfPathOrWord()
                || (known != null && typeOf(path).isNumber() && condition.comparesNumbers())) {
            where.select(rows.selectAll(parser.batch), new Notices());
            return rows.size == 0;
        }
        if (known == null || !condition.levelClasses().isEmpty()) {
            return false;
        }
        if (condition.operator == Comparison.Operator.IN) {
            return condition.items.stream()
                    .allMatch(item ->
                            (item.quoted || item.text.matches(PLAIN_ITEM)) && lacks(known, typeOf(path), item.text));
        }
        return condition.operator == Comparison.Operator.EQUALS && lacks(known, typeOf(path), condition.value);
    }

    /** A dash is also the text of no value. */
    private static boolean lacks(TableFooter.Bounds known, ColumnType type, String value) {
        Decimal number = new Decimal();
        if (type.isNumber() && number.parse(Span.of(value))) {
            return number.toBigDecimal().compareTo(new BigDecimal(new String(known.least, UTF_8))) < 0
                    || number.toBigDecimal().compareTo(new BigDecimal(new String(known.greatest, UTF_8))) > 0;
        }
        if (type != ColumnType.TEXT || value.equals("-")) {
            return false;
        }
        // A stored text may have colour codes anywhere, which its field then lacks.
        byte[] text = value.getBytes(UTF_8);
        for (int length = 0; length <= text.length; length++) {
            byte[] coloured = Arrays.copyOf(text, length + 1);
            coloured[length] = ColourCodes.ESCAPE;
            if (mayStart(known, coloured)) {
                return false;
            }
        }
        return Arrays.compareUnsigned(text, known.least) < 0 || compareStarts(text, known.greatest) > 0;
    }

    /** Whether a text that starts like this may lie between the bounds. */
    private static boolean mayStart(TableFooter.Bounds known, byte[] start) {
        return compareStarts(start, known.least) >= 0 && compareStarts(start, known.greatest) <= 0;
    }

    /** As far as the shorter goes, since a writer may have cut a bound short. */
    private static int compareStarts(byte[] text, byte[] bound) {
        int length = Math.min(text.length, bound.length);
        return Arrays.compareUnsigned(text, 0, length, bound, 0, length);
    }
}
