package logtally.mapper.expression;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import logtally.core.account.Notices;
import logtally.core.batch.Selection;
import logtally.core.query.Condition;
import logtally.core.query.SideFile;

/** Narrows a selection to the rows that meet a {@link Condition}. A part sees only the rows that are still undecided. For one thread. */
public final class ConditionFilter {
    /** One for each of {@link Condition#comparisons}. */
    public final List<ComparisonFilter> comparisons = new ArrayList<>();

    private final Condition.Kind kind;
    private final List<ConditionFilter> parts = new ArrayList<>();

    /** Scratch space, which a comparison is spared. */
    private final Selection[] scratch;

    /** Refuses a bad pattern or list. {@code lists} are the files of {@code @FILE} items, by their paths as written. */
    public ConditionFilter(Condition condition, Map<String, SideFile> lists, Function<SideFile, Path> sideFiles) {
        kind = condition.kind;
        scratch = condition.parts.isEmpty() ? new Selection[0] : new Selection[] {new Selection(), new Selection()};
        if (kind == Condition.Kind.COMPARISON) {
            comparisons.add(new ComparisonFilter(condition.comparisons.get(0), lists, sideFiles));
        }
        for (Condition part : condition.parts) {
            ConditionFilter filter = new ConditionFilter(part, lists, sideFiles);
            parts.add(filter);
            comparisons.addAll(filter.comparisons);
        }
    }

    public void bind(ColumnSource source) {
        for (ComparisonFilter comparison : comparisons) {
            comparison.bind(source);
        }
    }

    public void select(Selection rows, Notices notices) {
        if (kind == Condition.Kind.COMPARISON) {
            comparisons.get(0).select(rows, notices);
        } else if (kind == Condition.Kind.AND) {
            for (ConditionFilter part : parts) {
                part.select(rows, notices);
            }
        } else if (kind == Condition.Kind.OR) {
            rows.removeAll(removeMeetingAny(scratch[1].copyOf(rows), notices));
        } else {
            removeMeetingAny(rows, notices);
        }
    }

    /** Whether no row can meet the condition, where the test says so of a comparison. */
    public boolean neverHolds(Predicate<ComparisonFilter> neverHolds) {
        if (kind == Condition.Kind.COMPARISON) {
            return neverHolds.test(comparisons.get(0));
        }
        long never = parts.stream().filter(part -> part.neverHolds(neverHolds)).count();
        return kind == Condition.Kind.AND ? never > 0 : kind == Condition.Kind.OR && never == parts.size();
    }

    private Selection removeMeetingAny(Selection rows, Notices notices) {
        for (ConditionFilter part : parts) {
            part.select(scratch[0].copyOf(rows), notices);
            rows.removeAll(scratch[0]);
        }
        return rows;
    }
}
