package logtally.core.query;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.measure.MeasureKind;

/** One {@code --fail-if 'MEASURE OP NUMBER'}: a condition on one of the numbers of a row. */
public final class Alarm {
    /** The measure may hold a comparison of its own, as in {@code rate:status>=500 > 5%}. The alarm's is the last. */
    private static final Pattern FORM =
            Pattern.compile("(?s)(.*?)(<=|>=|!=|==|=|<|>)\\s*([+-]?(?:\\d+\\.?\\d*|\\.\\d+))(%?)\\s*");
    /** The counts that come before a row's measures. The last two exist only with {@code --compare}. */
    private static final List<String> COUNTS = List.of(Measure.COUNT, "earlier", "change");

    private final String text;

    /** The measure, as it was written. */
    public final String subject;

    private final String operator;
    private final BigDecimal limit;

    public Alarm(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || parts.group(1).isBlank()) {
            throw Failure.usage("--fail-if takes a measure, one of < <= > >= = != and a number, as in 'count>100' or"
                    + " 'rate:status>=500 > 5%', not '" + text + "'");
        }
        this.text = text.strip();
        subject = parts.group(1).strip();
        operator = parts.group(2);
        limit = new BigDecimal(parts.group(3)).movePointLeft(parts.group(4).isEmpty() ? 0 : 2);
    }

    /**
     * The index of the alarm's measure among a row's numbers, where the count is 0. Fails if the query lacks that
     * measure.
     */
    public int columnIn(Query query) {
        boolean compares = query.compare > 0;
        if (COUNTS.contains(subject) && (compares || subject.equals(Measure.COUNT))) {
            return COUNTS.indexOf(subject);
        }
        int index = Measure.indexOf(subject, query.measures);
        if (index >= 0 && query.measures.get(index).kind.input == MeasureKind.Input.TIME) {
            throw Failure.usage("--fail-if '" + text + "' compares numbers, and " + subject + " is a time");
        }
        if (index >= 0) {
            return compares ? COUNTS.size() + 2 * index : 1 + index;
        }
        throw Failure.usage("--fail-if '" + text + "': " + subject + " is not among the measures; "
                + (COUNTS.contains(subject) ? "add --compare" : "add it to --measure"));
    }

    public boolean holdsFor(BigDecimal value) {
        int order = value.compareTo(limit);
        return operator.equals("!=") ? order != 0 : operator.indexOf(order < 0 ? '<' : order > 0 ? '>' : '=') >= 0;
    }

    /** How far the value is from the limit, by which the worst key is chosen. */
    public BigDecimal excessOf(BigDecimal value) {
        return value.subtract(limit).abs();
    }

    /** Text that the constructor reads back. */
    @Override
    public String toString() {
        return text;
    }
}
