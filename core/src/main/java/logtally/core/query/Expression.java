package logtally.core.query;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code --let} works a field out from: a constant, a field, or an operation on other expressions. */
public final class Expression {
    /** What an expression makes of its operands. */
    public enum Operation {
        CONSTANT,
        FIELD,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        BUCKET("bucket(x, width)", 2, 2),
        ROUND("round(x[, places])", 1, 2),
        LENGTH("length(x)", 1, 1),
        LOWER("lower(x)", 1, 1),
        COALESCE("coalesce(a, b, ...)", 1, Integer.MAX_VALUE),
        IF("if(condition, a, b)", 2, 2);

        /** How a function is called; empty for the other operations. */
        final String usage;

        final int fewestOperands;
        final int mostOperands;

        Operation() {
            this("", 0, 0);
        }

        Operation(String usage, int fewestOperands, int mostOperands) {
            this.usage = usage;
            this.fewestOperands = fewestOperands;
            this.mostOperands = mostOperands;
        }
    }

    public final Operation operation;

    /** A constant's value or a field's name. */
    public final String text;

    public final List<Expression> operands;

    /** Set for {@link Operation#IF}. */
    public final @Nullable Condition condition;

    final int depth;

    Expression(Operation operation, String text, List<Expression> operands, @Nullable Condition condition) {
        this.operation = operation;
        this.text = text;
        this.operands = List.copyOf(operands);
        this.condition = condition;
        depth = 1 + operands.stream().mapToInt(operand -> operand.depth).max().orElse(0);
    }

    /** Adds the fields that it reads and the conditions that it holds. */
    void collect(Set<String> fields, List<Condition> conditions) {
        if (operation == Operation.FIELD) {
            fields.add(text);
        }
        if (condition != null) {
            fields.addAll(condition.fields());
            conditions.add(condition);
        }
        operands.forEach(operand -> operand.collect(fields, conditions));
    }
}
