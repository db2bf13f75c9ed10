package logtally.core.query;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One {@code --let NAME=EXPRESSION}. */
public final class Let {
    public final String name;
    public final Expression expression;

    /** The fields that the expression reads directly. */
    public final Set<String> fields = new LinkedHashSet<>();

    final List<Condition> conditions = new ArrayList<>();

    private final String text;

    public Let(String text) {
        this.text = text;
        SyntaxCursor cursor = new SyntaxCursor(text);
        cursor.at = text.indexOf('=') + 1;
        name = text.substring(0, Math.max(0, cursor.at - 1)).strip();
        if (Query.isNumber(name) || !name.matches("[^,()]+")) {
            throw cursor.error(0, "--let takes NAME=EXPRESSION, as in 'mb=bytes/1MB'");
        }
        expression = new ExpressionParser(cursor).sum();
        cursor.expectEnd("one of + - * /");
        expression.collect(fields, conditions);
    }

    /** Text that the constructor reads back. */
    @Override
    public String toString() {
        return text;
    }
}
