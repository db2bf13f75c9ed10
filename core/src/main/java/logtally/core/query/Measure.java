package logtally.core.query;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Timestamps;
import org.jspecify.annotations.Nullable;

/** One {@code [NAME=]KIND:FIELD} of {@code --measure}. */
public final class Measure {
    /** The measure {@code count} with no condition is the column that every row has anyway. */
    public static final String COUNT = "count";

    /** The limit comes from the shuffle line, where one letter says which measure a member belongs to. */
    private static final int MAX_MEASURES = 50;

    private static final int HIGHEST_PERCENT = 100;

    public final MeasureKind kind;
    /** As written before the colon: {@code sum}, {@code p99.9}. */
    public final String word;

    /** What its column is called after: its field or fields, the first field of its condition, or its period. */
    public final String field;

    /** The fields that it reads: several for {@code distinct:a+b}. */
    public final List<String> fields;

    /** The name that the user gave its column. */
    public final @Nullable String name;

    /** For a peak, the length of its periods; else 0. */
    public final int periodSeconds;
    /** Set for a rate, and for a count unless it is of all lines. */
    public final @Nullable Condition condition;
    /** From 0 to 100 for a percentile, else 0. */
    private final BigDecimal percent;

    private Measure(@Nullable String name, MeasureKind kind, String word, String argument) {
        this.name = name;
        this.kind = kind;
        this.word = word;
        condition = kind.input == MeasureKind.Input.CONDITION && !argument.isEmpty() ? Condition.parse(argument) : null;
        field = condition == null ? argument.strip() : condition.comparisons.get(0).field;
        fields = condition == null ? fieldsOf(kind, field) : List.copyOf(condition.fields());
        percent = kind == MeasureKind.PERCENTILE ? new BigDecimal(word.substring(1)) : BigDecimal.ZERO;
        if (percent.compareTo(BigDecimal.valueOf(HIGHEST_PERCENT)) > 0) {
            throw Failure.usage("'" + this + "': percentiles run from p0 to p100; write decimals as in p99.9");
        }
        long length = kind == MeasureKind.PEAK ? TimeLength.seconds(field) : 0;
        if (kind == MeasureKind.PEAK && (length <= 0 || Period.SECONDS_PER_DAY % length != 0)) {
            throw Failure.usage("'" + this + "': peak takes a length that divides a day, such as 1s, 5m, 1h or 1d");
        }
        periodSeconds = (int) length;
    }

    /**
     * Splits {@code a+b}. A name that holds a plus sign needs backticks, unless the sign is at an end, as in
     * {@code C++}.
     */
    private static List<String> fieldsOf(MeasureKind kind, String text) {
        if (kind.input.needsTime() || text.isEmpty()) {
            return List.of();
        }
        boolean combines = kind == MeasureKind.DISTINCT || kind == MeasureKind.UNIQUES;
        if (!text.contains("`") && (!combines || !text.contains("+"))) {
            return List.of(text);
        }
        List<String> fields = new ArrayList<>();
        for (String part : combines ? text.split("\\+(?=[^`]*+(?:`[^`]*+`[^`]*+)*+$)", -1) : new String[] {text}) {
            fields.add(part.strip().replaceFirst("^`(.*)`$", "$1").replace("``", "`"));
        }
        return fields.contains("") ? List.of(text) : fields;
    }

    /** A measure of one field, whose name may hold any character. */
    public static Measure of(String word, String field) {
        return parse(word + ":`" + field.replace("`", "``") + "`");
    }

    public static Measure parse(String written) {
        int start = afterName(written);
        String name = start == 0 ? null : written.substring(0, start - 1).strip();
        String text = written.substring(start);
        if (isCount(text)) {
            return new Measure(name, MeasureKind.COUNT, COUNT, "");
        }
        MeasureKind kind = kindOf(text);
        String argument = text.substring(text.indexOf(':') + 1);
        if (kind == null || argument.isBlank()) {
            throw Failure.usage("'" + written + "' is not a measure; use " + usage() + ", as in p95:duration");
        }
        if ((kind == MeasureKind.MIN || kind == MeasureKind.MAX)
                && argument.strip().equals("time")) {
            kind = kind == MeasureKind.MIN ? MeasureKind.FIRST : MeasureKind.LAST;
        }
        return new Measure(name, kind, text.substring(0, text.indexOf(':')).strip(), argument);
    }

    /** The place after {@code NAME=}, or 0. */
    private static int afterName(String text) {
        String name = text.substring(0, Math.max(0, text.indexOf('=')));
        return name.isBlank() || name.contains(":") || name.contains(",") ? 0 : name.length() + 1;
    }

    private static String usage() {
        StringJoiner forms = new StringJoiner(", ").add(COUNT);
        for (MeasureKind kind : EnumSet.range(MeasureKind.SUM, MeasureKind.COUNT)) {
            forms.add(kind.word + (kind.input == MeasureKind.Input.CONDITION ? ":CONDITION" : ":FIELD"));
        }
        return forms.add("peak:LENGTH").toString();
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

    /** Splits at commas, except those inside a condition. A list with no brackets runs to the end. */
    public static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int from = 0;
        for (int comma = list.indexOf(','); comma >= 0; comma = list.indexOf(',', comma + 1)) {
            String item = list.substring(from, comma);
            MeasureKind kind = kindOf(item.substring(afterName(item)));
            boolean hasCondition = kind != null && kind.input == MeasureKind.Input.CONDITION;
            if (!hasCondition || (startsWithMeasure(list.substring(comma + 1)) && !goesOn(item))) {
                items.add(item);
                from = comma + 1;
            }
        }
        items.add(list.substring(from));
        return items;
    }

    /**
     * Whether the item's condition is incomplete, so that the comma after it lies inside a list, brackets or quotes.
     */
    private static boolean goesOn(String item) {
        List<Comparison> comparisons;
        try {
            comparisons = Condition.parse(item.substring(item.indexOf(':') + 1)).comparisons;
        } catch (Failure incomplete) {
            return true;
        }
        return comparisons.get(comparisons.size() - 1).isOpenEnded();
    }

    private static boolean startsWithMeasure(String named) {
        String rest = named.substring(afterName(named));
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
        return kind == other.kind
                && fields.equals(other.fields)
                && percent.compareTo(other.percent) == 0
                && periodSeconds == other.periodSeconds
                && (condition == null
                        || other.condition == null
                        || condition.canonical().equals(other.condition.canonical()));
    }

    /** The place of the measure that the text names or spells, or -1. */
    public static int indexOf(String text, List<Measure> measures) {
        for (int index = 0; index < measures.size(); index++) {
            if (text.strip().equals(measures.get(index).name)) {
                return index;
            }
        }
        for (int index = 0; text.contains(":") && index < measures.size(); index++) {
            if (measures.get(index).sameAs(parse(text))) {
                return index;
            }
        }
        return -1;
    }

    /** A result of this measure as it prints: a number, or a time. */
    public String format(BigDecimal result) {
        return kind.input == MeasureKind.Input.TIME ? Timestamps.format(result.longValue()) : Decimal.format(result);
    }

    /** The number that a printed result stands for. A time's is its seconds since 1970. */
    public BigDecimal numberOf(String printed) {
        return kind.input == MeasureKind.Input.TIME
                ? BigDecimal.valueOf(Timestamps.epochSecond(printed))
                : new BigDecimal(printed);
    }

    /** For a key with {@code count} lines, as it prints; or null for no value. */
    public @Nullable BigDecimal resultOf(Accumulator values, long count) {
        return values.result(kind, percent, count);
    }

    public static MeasureKind[] kindsOf(List<Measure> measures) {
        MeasureKind[] kinds = new MeasureKind[measures.size()];
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = measures.get(i).kind;
        }
        return kinds;
    }

    /** With {@code --compare}, a tally holds each measure twice, and then the earlier count. */
    static MeasureKind[] comparedKindsOf(List<Measure> measures) {
        MeasureKind[] kinds = new MeasureKind[2 * measures.size() + 1];
        for (int i = 0; i < kinds.length - 1; i++) {
            kinds[i] = measures.get(i % measures.size()).kind;
        }
        kinds[kinds.length - 1] = MeasureKind.COUNT;
        return kinds;
    }

    /** Text that {@link #parse} reads back. */
    public String withName() {
        return name == null ? toString() : name + "=" + this;
    }

    /** What it measures, without its name. */
    @Override
    public String toString() {
        return field.isEmpty() ? word : word + ":" + (condition == null ? field : condition);
    }
}
