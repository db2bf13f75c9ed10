package logtally.mapper;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Timestamps;
import logtally.core.measure.Uniques;
import logtally.core.query.Condition;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.table.KeyColumn;
import logtally.core.table.TallyTable;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.mapper.expression.CombinedColumn;
import logtally.mapper.expression.ConditionFilter;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** Turns columns into a word for each measure and row. All are read before any is added, so a reject adds nothing. */
final class MeasureColumns {
    /** The word of a row that meets a measure's condition. Any but {@link Accumulator#ABSENT} would do. */
    private static final long HIT = 1;

    private final List<Measure> measures;
    private final @Nullable ZoneId zone;

    /** For each measure, the columns of its fields, and the one that it takes its values from. */
    private final List<List<FieldColumn>> sources = new ArrayList<>();

    private final FieldColumn[] fields;
    private @Nullable RecordParser parser;
    private final ByteBuilder period = new ByteBuilder();
    private final @Nullable ConditionFilter[] conditions;
    private final long[][] words;
    /**
     * The same arrays, arranged by the slots of a tally: for rows of the span, and with {@code --compare} for those of
     * the earlier span.
     */
    private final long[][] ofSpan;

    private final long[][] ofEarlierSpan;
    /** For each measure, whether the batch has a number that fits no word. */
    private final boolean[] hasLarge;

    private final Selection hits = new Selection();
    private final Span text = new Span();
    private final Decimal large = new Decimal();

    MeasureColumns(Query query, Function<SideFile, Path> sideFiles) {
        measures = query.measures;
        zone = query.parsing.zone;
        fields = new FieldColumn[measures.size()];
        conditions = new ConditionFilter[measures.size()];
        words = new long[measures.size()][Batch.CAPACITY];
        ofSpan = query.compare == 0 ? words : compared(0, Accumulator.ABSENT);
        ofEarlierSpan = query.compare == 0 ? words : compared(measures.size(), HIT);
        hasLarge = new boolean[measures.size()];
        for (int measure = 0; measure < conditions.length; measure++) {
            Condition condition = measures.get(measure).condition;
            conditions[measure] = condition == null ? null : new ConditionFilter(condition, query.listFiles, sideFiles);
        }
    }

    private long[][] compared(int firstSlot, long earlierCount) {
        long[][] slots = new long[2 * words.length + 1][Batch.CAPACITY];
        System.arraycopy(words, 0, slots, firstSlot, words.length);
        Arrays.fill(slots[slots.length - 1], earlierCount);
        return slots;
    }

    void bind(Fields source) {
        parser = source.parser;
        sources.clear();
        for (int measure = 0; measure < fields.length; measure++) {
            List<FieldColumn> columns = new ArrayList<>();
            for (String name : measures.get(measure).fields) {
                columns.add(source.column(name));
            }
            sources.add(columns);
            fields[measure] = columns.size() == 1 ? columns.get(0) : new CombinedColumn(source.parser.batch, columns);
            ConditionFilter condition = conditions[measure];
            if (condition != null) {
                condition.bind(source);
            }
        }
    }

    /** Rejects the rows that are too short, or have text where a number is needed. */
    void read(Selection rows, Rejects rejects, Notices notices) {
        for (int measure = 0; measure < fields.length; measure++) {
            FieldColumn field = fields[measure];
            List<String> names = measures.get(measure).fields;
            for (int index = 0; index < names.size(); index++) {
                rejects.removeMissing(names.get(index), sources.get(measure).get(index), rows, /* showsLine= */ false);
            }
            ConditionFilter condition = conditions[measure];
            if (condition != null) {
                condition.select(hits.copyOf(rows), notices);
                markHits(words[measure]);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.NUMBER) {
                readNumbers(measure, rows, rejects);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.TEXT) {
                readHashes(field.texts(rows), rows, words[measure]);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.TIME) {
                readTimes(requireNonNull(parser), rows, words[measure]);
            } else if (measures.get(measure).kind == MeasureKind.COUNT) {
                Arrays.fill(words[measure], HIT);
            }
        }
    }

    private void markHits(long[] into) {
        Arrays.fill(into, Accumulator.ABSENT);
        for (int i = 0; i < hits.size; i++) {
            into[hits.rows[i]] = HIT;
        }
    }

    private void readNumbers(int measure, Selection rows, Rejects rejects) {
        long[] numbers = fields[measure].numbers(rows);
        long[] into = words[measure];
        long oddities = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            long word = numbers[row];
            into[row] = Decimal.isWord(word) ? word : Accumulator.ABSENT;
            oddities |= word ^ into[row];
        }
        hasLarge[measure] = (oddities & FieldColumn.LARGE) != 0;
        if ((oddities & FieldColumn.TEXT) != 0) {
            Column texts = fields[measure].texts(rows);
            rejects.removeIf(
                    rows,
                    row -> numbers[row] == FieldColumn.TEXT,
                    row -> measures.get(measure) + " needs a number, but found '"
                            + Printable.excerpt(texts.get(row, text)) + "'");
        }
    }

    private void readTimes(RecordParser times, Selection rows, long[] into) {
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int offset = times.offsets[row];
            if (offset == LineTime.NO_OFFSET) {
                offset = zone == null ? Query.NO_OFFSET : PeriodMaker.offsetAt(times.seconds[row], zone);
            }
            large.set(Timestamps.pack(times.seconds[row], offset), 0);
            into[row] = large.toWord(Accumulator.ABSENT);
        }
    }

    private void readHashes(Column texts, Selection rows, long[] into) {
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            into[row] = Field.hasValue(texts.get(row, text)) ? Uniques.hashOf(text) : Accumulator.ABSENT;
        }
    }

    /** Counts the rows, with what {@link #read} found and what no word can hold. */
    void addTo(TallyTable table, KeyColumn keys, Selection rows, boolean earlier) {
        table.add(keys, rows, earlier ? ofEarlierSpan : ofSpan, earlier);
        int firstSlot = earlier ? fields.length : 0;
        for (int measure = 0; measure < fields.length; measure++) {
            if (hasLarge[measure]) {
                addLargeNumbers(table, measure, firstSlot + measure, rows);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.MEMBER) {
                addMembers(table, measure, firstSlot + measure, rows);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.PERIOD) {
                addPeriods(table, measures.get(measure).periodSeconds, firstSlot + measure, rows);
            }
        }
    }

    private void addLargeNumbers(TallyTable table, int measure, int slot, Selection rows) {
        long[] numbers = fields[measure].numbers(rows);
        for (int i = 0; i < rows.size; i++) {
            if (numbers[rows.rows[i]] == FieldColumn.LARGE) {
                fields[measure].quantity(rows.rows[i], large);
                table.addLargeNumber(i, slot, large);
            }
        }
    }

    private void addMembers(TallyTable table, int measure, int slot, Selection rows) {
        Column texts = fields[measure].texts(rows);
        for (int i = 0; i < rows.size; i++) {
            if (Field.hasValue(texts.get(rows.rows[i], text))) {
                table.addMember(i, slot, text);
            }
        }
    }

    /** A period is known by its start. As with {@code --per}, an hour that the clock repeats is two, and a longer one holds both. */
    private void addPeriods(TallyTable table, int length, int slot, Selection rows) {
        RecordParser times = requireNonNull(parser);
        long last = Long.MIN_VALUE;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            boolean hasOffset = length <= Period.SECONDS_PER_HOUR && times.offsets[row] != LineTime.NO_OFFSET;
            long start = times.seconds[row]
                    - Math.floorMod(times.seconds[row], length)
                    - (hasOffset ? times.offsets[row] : 0);
            if (start != last) {
                period.clear().appendDecimal(start);
                last = start;
            }
            table.addMember(i, slot, period.into(text));
        }
    }
}
