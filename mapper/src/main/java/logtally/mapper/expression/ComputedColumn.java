package logtally.mapper.expression;

import java.util.List;
import logtally.core.batch.Batch;
import logtally.core.measure.Decimal;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;

/** The column of one operation in an expression. It is worked out from those of its operands. */
abstract class ComputedColumn extends FieldColumn {
    final List<FieldColumn> operands;

    private final Field plain = new Field();

    private final boolean needsTime;
    private final boolean needsFormat;

    ComputedColumn(Batch batch, List<FieldColumn> operands) {
        super(batch);
        this.operands = operands;
        needsTime = operands.stream().anyMatch(FieldColumn::mayNeedTime);
        needsFormat = operands.stream().anyMatch(FieldColumn::needsFormat);
    }

    @Override
    public boolean mayNeedTime() {
        return needsTime;
    }

    @Override
    public boolean needsFormat() {
        return needsFormat;
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        return plain.number(values.get(row, text), into);
    }
}
