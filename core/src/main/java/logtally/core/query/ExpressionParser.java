package logtally.core.query;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import logtally.core.measure.Decimal;
import logtally.core.measure.Sizes;
import logtally.core.query.Expression.Operation;
import org.jspecify.annotations.Nullable;

/** Reads an {@link Expression} by recursive descent. */
final class ExpressionParser {
    private final SyntaxCursor cursor;

    ExpressionParser(SyntaxCursor cursor) {
        this.cursor = cursor;
    }

    Expression sum() {
        Expression sum = product();
        for (char sign = cursor.peek(); cursor.take('+') || cursor.take('-'); sign = cursor.peek()) {
            sum = applied(sign == '+' ? Operation.ADD : Operation.SUBTRACT, List.of(sum, product()), null);
        }
        return sum;
    }

    private Expression product() {
        Expression product = factor();
        for (char sign = cursor.peek(); cursor.take('*') || cursor.take('/'); sign = cursor.peek()) {
            product = applied(sign == '*' ? Operation.MULTIPLY : Operation.DIVIDE, List.of(product, factor()), null);
        }
        return product;
    }

    private Expression applied(Operation operation, List<Expression> operands, @Nullable Condition condition) {
        Expression applied = new Expression(operation, "", operands, condition);
        cursor.checkDepth(applied.depth);
        return applied;
    }

    private static Expression leaf(Operation operation, String text) {
        return new Expression(operation, text, List.of(), null);
    }

    private Expression factor() {
        cursor.descend();
        Expression factor;
        if (cursor.take('-')) {
            factor = applied(Operation.SUBTRACT, List.of(leaf(Operation.CONSTANT, "0"), factor()), null);
        } else if (cursor.take('(')) {
            factor = sum();
            cursor.expect(')');
        } else {
            factor = ListItem.isQuote(cursor.peek()) || cursor.peek() == '`' ? quotation() : word();
        }
        cursor.ascend();
        return factor;
    }

    private Expression quotation() {
        int open = cursor.at;
        cursor.at = cursor.afterQuotation(open);
        if (cursor.at < 0) {
            throw cursor.error(open, "this quote is never closed");
        }
        return leaf(
                cursor.charAt(open) == '`' ? Operation.FIELD : Operation.CONSTANT, cursor.unquoted(open, cursor.at));
    }

    private Expression word() {
        int start = cursor.at;
        while (Character.isLetterOrDigit(cursor.charAt(cursor.at)) || "_.@$".indexOf(cursor.charAt(cursor.at)) >= 0) {
            cursor.at++;
        }
        String word = cursor.text.substring(start, cursor.at);
        if (word.isEmpty()) {
            throw cursor.error(start, "expected a field, a number, a text in quotes or a function");
        }
        if (Character.isDigit(word.charAt(0)) || word.charAt(0) == '.') {
            return number(word, start);
        }
        if (cursor.take('(')) {
            return call(function(word, start), start);
        }
        return leaf(Operation.FIELD, word.matches("\\$0*[1-9]\\d*") ? word.substring(1) : word);
    }

    private Expression number(String word, int start) {
        Decimal number = Sizes.quantityOf(word);
        if (number == null) {
            throw cursor.error(start, "this is not a number, a duration such as 100ms, or a size such as 10MB or 4KiB");
        }
        return leaf(Operation.CONSTANT, number.toString());
    }

    private Operation function(String name, int start) {
        StringJoiner known = new StringJoiner(", ");
        for (Operation function : EnumSet.range(Operation.BUCKET, Operation.IF)) {
            if (function.name().equalsIgnoreCase(name)) {
                return function;
            }
            known.add(function.usage);
        }
        throw cursor.error(start, "there is no such function; use " + known + ", or put a field's name in `backticks`");
    }

    private Expression call(Operation function, int start) {
        Condition condition = null;
        if (function == Operation.IF) {
            condition = new ConditionParser(cursor, /* isArgument= */ true).parse();
            cursor.expect(',');
        }
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(sum());
        } while (cursor.take(','));
        cursor.expect(')');
        if (operands.size() < function.fewestOperands || operands.size() > function.mostOperands) {
            throw cursor.error(start, "write " + function.usage);
        }
        return applied(function, operands, condition);
    }
}
