package logtally.mapper.expression;

import java.util.List;
import java.util.function.Supplier;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.measure.Decimal;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** {@code if} and {@code coalesce}: each row has the value of one of the operands, and the others are not worked out. */
final class ChoiceColumn extends ComputedColumn {
    /** Null for {@code coalesce}. */
    private final @Nullable ConditionFilter condition;

    private final Supplier<Notices> notices;
    private final FieldColumn[] chosen = new FieldColumn[Batch.CAPACITY];
    private final Selection undecided = new Selection();
    private final Selection taken = new Selection();

    ChoiceColumn(
            Batch batch, List<FieldColumn> operands, @Nullable ConditionFilter condition, Supplier<Notices> notices) {
        super(batch, operands);
        this.condition = condition;
        this.notices = notices;
    }

    @Override
    protected void fill(Selection rows) {
        undecided.copyOf(rows);
        for (FieldColumn operand : operands.subList(0, operands.size() - 1)) {
            taken.copyOf(undecided);
            if (condition != null) {
                condition.select(taken, notices.get());
            } else {
                Column texts = operand.texts(taken);
                taken.removeIf(row -> !Field.hasValue(texts.get(row, text)));
            }
            take(operand, taken);
            undecided.removeAll(taken);
        }
        take(operands.get(operands.size() - 1), undecided);
    }

    private void take(FieldColumn operand, Selection rows) {
        Column texts = operand.texts(rows);
        for (int i = 0; i < rows.size; i++) {
            values.set(rows.rows[i], texts.get(rows.rows[i], text));
            chosen[rows.rows[i]] = operand;
        }
    }

    /** The operand may have a decimal comma, or stand for the sum of a list. */
    @Override
    public Field.Numeric number(int row, Decimal into) {
        return chosen[row].number(row, into);
    }
}
