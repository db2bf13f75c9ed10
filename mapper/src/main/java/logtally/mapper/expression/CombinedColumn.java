package logtally.mapper.expression;

import java.util.Arrays;
import java.util.List;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.shuffle.Keys;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;

/** The combinations of {@code distinct:a+b}: several fields joined as those of a key are. It has a value if any of them does. */
public final class CombinedColumn extends ComputedColumn {
    private final Column[] texts;

    public CombinedColumn(Batch batch, List<FieldColumn> operands) {
        super(batch, operands);
        texts = new Column[operands.size()];
    }

    @Override
    protected void fill(Selection rows) {
        Arrays.setAll(texts, index -> operands.get(index).texts(rows));
        ByteBuilder arena = values.batch.arena;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int start = arena.length();
            boolean hasValue = false;
            for (Column operand : texts) {
                if (Field.hasValue(operand.get(row, text))) {
                    hasValue = true;
                    Keys.escape(text, arena);
                }
                arena.appendByte(Keys.FIELD_JOINER);
            }
            values.set(row, start, hasValue ? arena.length() : start);
        }
    }
}
