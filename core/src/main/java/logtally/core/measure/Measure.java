package logtally.core.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.query.Condition;
import org.jspecify.annotations.Nullable;

/** One {@code KIND:FIELD} of {@code --measure}. */
public final class Measure {
    private static final int RATIO_PLACES = 6;

    public final MeasureKind kind;
    /** As written before the colon: {@code sum}, {@code p99.9}. */
    public final String word;

    public final String field;
    /** Set for a rate. */
    public final @Nullable Condition condition;

    private Measure(MeasureKind kind, String word, String argument) {
        this.kind = kind;
        this.word = word;
        condition = kind.input == MeasureKind.Input.CONDITION ? Condition.parse(argument) : null;
        field = condition == null ? argument.strip() : condition.field;
    }

    public static Measure parse(String text) {
        MeasureKind kind = kindOf(text);
        int colon = text.indexOf(':');
        if (kind == null || text.substring(colon + 1).isBlank()) {
            throw Failure.usage("'" + text + "' is not a measure; use sum:F, min:F, max:F, mean:F, distinct:F, "
                    + "uniques:F, a percentile such as p95:F, or rate:CONDITION");
        }
        return new Measure(kind, text.substring(0, colon).strip(), text.substring(colon + 1));
    }

    /** Splits at commas, except those inside a rate's condition. */
    public static List<Measure> parseList(String list) {
        List<Measure> measures = new ArrayList<>();
        int from = 0;
        for (int comma = list.indexOf(','); comma >= 0; comma = list.indexOf(',', comma + 1)) {
            String item = list.substring(from, comma);
            if (kindOf(item) != MeasureKind.RATE || kindOf(list.substring(comma + 1)) != null) {
                measures.add(parse(item));
                from = comma + 1;
            }
        }
        measures.add(parse(list.substring(from)));
        return measures;
    }

    private static @Nullable MeasureKind kindOf(String text) {
        String word = text.substring(0, Math.max(0, text.indexOf(':'))).strip();
        for (MeasureKind kind : MeasureKind.values()) {
            if (kind.word.equals(word)) {
                return kind;
            }
        }
        return null;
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
