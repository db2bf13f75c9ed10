package logtally.core.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.query.Condition;
import org.jspecify.annotations.Nullable;

/** One {@code KIND:FIELD} of {@code --measure}. */
public final class Measure {
    /** Alone, it names the column that every row has. */
    public static final String COUNT = "count";

    /** A member of a {@code distinct} names its measure with one letter. */
    private static final int MAX_MEASURES = 50;

    private static final int RATIO_PLACES = 6;
    private static final int HIGHEST_PERCENT = 100;

    public final MeasureKind kind;
    /** As written before the colon: {@code sum}, {@code p99.9}. */
    public final String word;

    public final String field;
    /** Set for a rate and a count. */
    public final @Nullable Condition condition;
    /** From 0 to 100 for a percentile, else 0. */
    final BigDecimal percent;

    private Measure(MeasureKind kind, String word, String argument) {
        this.kind = kind;
        this.word = word;
        condition = kind.input == MeasureKind.Input.CONDITION ? Condition.parse(argument) : null;
        field = condition == null ? argument.strip() : condition.field;
        percent = kind == MeasureKind.PERCENTILE ? new BigDecimal(word.substring(1)) : BigDecimal.ZERO;
        if (percent.compareTo(BigDecimal.valueOf(HIGHEST_PERCENT)) > 0) {
            throw Failure.usage("'" + this + "': percentiles run from p0 to p100; write decimals as in p99.9");
        }
    }

    public static Measure parse(String text) {
        MeasureKind kind = kindOf(text);
        int colon = text.indexOf(':');
        if (kind == null || text.substring(colon + 1).isBlank()) {
            throw Failure.usage("'" + text + "' is not a measure; use " + usage() + ", as in p95:duration");
        }
        return new Measure(kind, text.substring(0, colon).strip(), text.substring(colon + 1));
    }

    private static String usage() {
        StringJoiner forms = new StringJoiner(", ").add(COUNT);
        for (MeasureKind kind : MeasureKind.values()) {
            forms.add(kind.word + (kind.input == MeasureKind.Input.CONDITION ? ":CONDITION" : ":FIELD"));
        }
        return forms.toString();
    }

    /** The measures of a list, less a plain {@link #COUNT}. */
    public static List<Measure> parseList(String list) {
        List<Measure> measures = new ArrayList<>();
        for (String item : split(list)) {
            if (!isCount(item)) {
                measures.add(parse(item));
            }
        }
        checkCount(measures);
        return measures;
    }

    public static boolean listsCount(String list) {
        for (String item : split(list)) {
            if (isCount(item)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCount(String item) {
        return item.strip().equals(COUNT);
    }

    /** Splits at commas, except those inside a condition. One with a list runs to the end. */
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int from = 0;
        for (int comma = list.indexOf(','); comma >= 0; comma = list.indexOf(',', comma + 1)) {
            String item = list.substring(from, comma);
            MeasureKind kind = kindOf(item);
            boolean hasCondition = kind != null && kind.input == MeasureKind.Input.CONDITION;
            if (!hasCondition || (startsWithMeasure(list.substring(comma + 1)) && !Condition.hasList(item))) {
                items.add(item);
                from = comma + 1;
            }
        }
        items.add(list.substring(from));
        return items;
    }

    private static boolean startsWithMeasure(String rest) {
        return kindOf(rest) != null || isCount(rest.split(",", 2)[0]);
    }

    /** Refuses more measures than one question can hold. */
    public static void checkCount(List<Measure> measures) {
        if (measures.size() > MAX_MEASURES) {
            throw Failure.usage("--measure has " + measures.size() + " measures, and the limit is " + MAX_MEASURES
                    + "; ask for the rest in a second run");
        }
    }

    private static @Nullable MeasureKind kindOf(String text) {
        String word = text.substring(0, Math.max(0, text.indexOf(':'))).strip();
        for (MeasureKind kind : MeasureKind.values()) {
            if (kind == MeasureKind.PERCENTILE ? isPercentile(word) : kind.word.equals(word)) {
                return kind;
            }
        }
        return null;
    }

    private static boolean isPercentile(String word) {
        Span text = Span.of(word);
        return word.startsWith("p") && Decimal.isPlain(text.bytes, 1, text.to);
    }

    /** Whether both ask the same, however they are spaced: {@code rate:status >= 500} is {@code rate:status>=500}. */
    public boolean sameAs(Measure other) {
        if (kind != other.kind || !field.equals(other.field) || percent.compareTo(other.percent) != 0) {
            return false;
        }
        return condition == null
                || other.condition == null
                || (condition.operator == other.condition.operator && condition.value.equals(other.condition.value));
    }

    /** A mean or a rate, as it prints. */
    static BigDecimal ratio(BigDecimal total, long count) {
        return total.divide(BigDecimal.valueOf(count), RATIO_PLACES, RoundingMode.HALF_EVEN);
    }

    /** Text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return word + ":" + (condition == null ? field : condition);
    }
}
