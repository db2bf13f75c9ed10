package logtally.mapper;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.Measure;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Uniques;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.table.KeyColumn;
import logtally.core.table.TallyTable;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** Turns columns into a word for each measure and row. All are read before any is added, so a reject adds nothing. */
final class MeasureColumns {
    /** Any word but {@link Accumulator#ABSENT} would do. */
    private static final long HIT = 1;

    private final List<Measure> measures;
    private final FieldColumn[] fields;
    private final @Nullable ConditionFilter[] conditions;
    private final long[][] words;
    /** The words by their places in a tally, for rows of the span and of the earlier one. */
    private final long[][] ofSpan;

    private final long[][] ofEarlierSpan;
    /** For each measure, whether the batch has a number that fits no word. */
    private final boolean[] hasLarge;

    private final Selection hits = new Selection();
    private final Span text = new Span();
    private final Decimal large = new Decimal();

    MeasureColumns(Query query, Function<SideFile, Path> sideFiles) {
        measures = query.measures;
        fields = new FieldColumn[measures.size()];
        conditions = new ConditionFilter[measures.size()];
        words = new long[measures.size()][Batch.CAPACITY];
        ofSpan = query.compare == 0 ? words : compared(0, Accumulator.ABSENT);
        ofEarlierSpan = query.compare == 0 ? words : compared(measures.size(), HIT);
        hasLarge = new boolean[measures.size()];
        for (int measure = 0; measure < conditions.length; measure++) {
            Condition condition = measures.get(measure).condition;
            conditions[measure] = condition == null ? null : new ConditionFilter(condition, query, sideFiles);
        }
    }

    private long[][] compared(int firstSlot, long earlierCount) {
        long[][] slots = new long[2 * words.length + 1][Batch.CAPACITY];
        System.arraycopy(words, 0, slots, firstSlot, words.length);
        Arrays.fill(slots[slots.length - 1], earlierCount);
        return slots;
    }

    void bind(Fields source) {
        for (int measure = 0; measure < fields.length; measure++) {
            fields[measure] = source.column(measures.get(measure).field);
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
            rejects.removeMissing(measures.get(measure).field, field, rows, /* showsLine= */ false);
            ConditionFilter condition = conditions[measure];
            if (condition != null) {
                condition.select(hits.copyOf(rows), notices);
                markHits(words[measure]);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.NUMBER) {
                readNumbers(measure, rows, rejects);
            } else if (measures.get(measure).kind.input == MeasureKind.Input.TEXT) {
                readHashes(field.texts(rows), rows, words[measure]);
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
            }
        }
    }

    private void addLargeNumbers(TallyTable table, int measure, int slot, Selection rows) {
        long[] numbers = fields[measure].numbers(rows);
        for (int i = 0; i < rows.size; i++) {
            if (numbers[rows.rows[i]] == FieldColumn.LARGE) {
                fields[measure].numberOrSeconds(rows.rows[i], large);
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
}
