package logtally.mapper.column;

import java.util.function.UnaryOperator;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.measure.Decimal;
import logtally.parse.field.SumField;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** A column with the same texts, in which a list such as {@code 0.2, 0.3} is a number too: its sum. */
public final class SummedColumn extends DerivedColumn {
    private final Field list = new Field();
    private final Field sum = new SumField(0, list);

    public SummedColumn(FieldColumn source) {
        super(source, UnaryOperator.identity());
        keepingMissing();
    }

    /** {@link #number} may ask the source of any of these rows, and not only of those that stand for their codes. */
    @Override
    public Column texts(Selection rows) {
        source.texts(rows);
        return super.texts(rows);
    }

    @Override
    public @Nullable String tableColumn() {
        return source.tableColumn();
    }

    @Override
    public Field.Numeric number(int row, Decimal into) {
        Field.Numeric found = source.number(row, into);
        if (found != Field.Numeric.TEXT) {
            return found;
        }
        boolean isList = Values.startOfLastItem(values.get(row, list.value)) > list.value.from;
        return isList ? sum.number(sum.text(), into) : found;
    }
}
