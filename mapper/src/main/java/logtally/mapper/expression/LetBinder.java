package logtally.mapper.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Condition;
import logtally.core.query.Expression;
import logtally.core.query.Expression.Operation;
import logtally.core.query.Let;
import logtally.mapper.column.DerivedColumn;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** Makes the column of one {@code --let}, with one more for each operation inside it. */
public final class LetBinder {
    private final Let let;
    private final Batch batch;
    private final ColumnSource source;
    private final Function<Condition, ConditionFilter> filters;
    private final Supplier<Notices> notices;

    /** {@code notices} gives those of the query that is asking for rows at the moment. */
    public LetBinder(
            Let let,
            Batch batch,
            ColumnSource source,
            Function<Condition, ConditionFilter> filters,
            Supplier<Notices> notices) {
        this.let = let;
        this.batch = batch;
        this.source = source;
        this.filters = filters;
        this.notices = notices;
    }

    public FieldColumn column() {
        return columnOf(let.expression);
    }

    private FieldColumn columnOf(Expression expression) {
        List<FieldColumn> operands = new ArrayList<>();
        expression.operands.forEach(operand -> operands.add(columnOf(operand)));
        switch (expression.operation) {
            case CONSTANT:
                return new ConstantColumn(batch, expression.text);
            case FIELD:
                return source.column(expression.text);
            case LENGTH:
                return new DerivedColumn(operands.get(0), field -> new TextFunction(field, LetBinder::length));
            case LOWER:
                return new DerivedColumn(operands.get(0), field -> new TextFunction(field, LetBinder::lower));
            case IF:
            case COALESCE:
                return new ChoiceColumn(batch, operands, filterOf(expression.condition), notices);
            default:
                if (expression.operation == Operation.ROUND && operands.size() == 1) {
                    operands.add(new ConstantColumn(batch, "0"));
                }
                return new ArithmeticColumn(batch, expression.operation, operands, let, notices);
        }
    }

    private @Nullable ConditionFilter filterOf(@Nullable Condition condition) {
        if (condition == null) {
            return null;
        }
        ConditionFilter filter = filters.apply(condition);
        filter.bind(source);
        return filter;
    }

    /** Counts characters, as the bytes that are not continuation bytes of UTF-8. */
    private static void length(Span text, ByteBuilder out) {
        int characters = 0;
        for (int at = text.from; at < text.to; at++) {
            characters += (text.bytes[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        out.appendDecimal(characters);
    }

    /** In a text that is not UTF-8, only the letters of ASCII change, so that no other byte is lost. */
    private static void lower(Span text, ByteBuilder out) {
        boolean isAscii = true;
        for (int at = text.from; at < text.to; at++) {
            byte next = text.bytes[at];
            out.appendByte(next >= 'A' && next <= 'Z' ? next - 'A' + 'a' : next);
            isAscii &= next >= 0;
        }
        if (!isAscii && text.toString().indexOf('\uFFFD') < 0) {
            out.clear().append(text.toString().toLowerCase(Locale.ROOT));
        }
    }

    private static final class TextFunction extends Field {
        private final Field operand;
        private final BiConsumer<Span, ByteBuilder> function;
        private final ByteBuilder result = new ByteBuilder();

        TextFunction(Field operand, BiConsumer<Span, ByteBuilder> function) {
            this.operand = operand;
            this.function = function;
        }

        @Override
        public Span text() {
            if (!hasValue(operand.text())) {
                return value.setNone();
            }
            function.accept(operand.text(), result.clear());
            return result.into(value);
        }
    }

    private static final class ConstantColumn extends ComputedColumn {
        private final Span constant;

        ConstantColumn(Batch batch, String constant) {
            super(batch, List.of());
            this.constant = Span.of(constant);
        }

        @Override
        protected void fill(Selection rows) {
            int start = values.batch.arena.length();
            int end = values.batch.arena.append(constant).length();
            for (int i = 0; i < rows.size; i++) {
                values.set(rows.rows[i], start, end);
            }
        }
    }
}
