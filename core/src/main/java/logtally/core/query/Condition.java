package logtally.core.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A {@link Comparison}, or several joined by {@code and}, {@code or} and {@code not}, as in {@code --where}. */
public final class Condition {
    /** What a condition makes of its parts. */
    public enum Kind {
        COMPARISON,
        AND,
        OR,
        NOT
    }

    public final Kind kind;

    /** The operands: none for a comparison, and one for a negation. */
    public final List<Condition> parts;

    /** All the comparisons in it, from left to right. */
    public final List<Comparison> comparisons;

    private final String text;

    public Condition(Comparison comparison) {
        kind = Kind.COMPARISON;
        parts = List.of();
        comparisons = List.of(comparison);
        text = comparison.toString();
    }

    Condition(Kind kind, List<Condition> parts, String text) {
        this.kind = kind;
        this.parts = List.copyOf(parts);
        this.text = text;
        List<Comparison> all = new ArrayList<>();
        for (Condition part : parts) {
            all.addAll(part.comparisons);
        }
        comparisons = List.copyOf(all);
    }

    public static Condition parse(String text) {
        SyntaxCursor cursor = new SyntaxCursor(text);
        Condition condition = new ConditionParser(cursor, /* isArgument= */ false).parse();
        cursor.expectEnd("'and' or 'or'");
        return condition;
    }

    /** The conditions that must all hold for this one to. */
    public List<Condition> conjuncts() {
        return kind == Kind.AND ? parts : List.of(this);
    }

    public Set<String> fields() {
        Set<String> fields = new LinkedHashSet<>();
        for (Comparison comparison : comparisons) {
            fields.add(comparison.field);
        }
        return fields;
    }

    /** Equal for two conditions that differ only in their layout. */
    public String canonical() {
        if (kind == Kind.COMPARISON) {
            return comparisons.get(0).canonical();
        }
        return parts.stream().map(Condition::canonical).collect(joining("\t", kind + "(", ")"));
    }

    /** Text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return text;
    }
}
