package logtally.mapper.expression;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import logtally.core.account.Notices;
import logtally.core.account.Notices.Kind;
import logtally.core.batch.Column;
import logtally.core.batch.ResultsByCode;
import logtally.core.batch.Selection;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Sizes;
import logtally.core.query.Comparison;
import logtally.core.query.Comparison.Operator;
import logtally.core.query.LevelClass;
import logtally.core.query.SideFile;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.Memo;
import logtally.mapper.column.SecondsColumn;
import logtally.mapper.list.ValueList;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Narrows a selection to the rows that meet a {@link Comparison}. For one thread. */
public final class ComparisonFilter {
    private static final int CASE_BIT = 'a' - 'A';

    public final Comparison comparison;

    private final Span text;
    private final Decimal bound;

    /** A bit each for a number below, at and above the bound, set if the operator allows it. */
    private final int allowedOrders;

    private final Decimal number = new Decimal();
    private final @Nullable ByteMatcher matcher;
    private final @Nullable ValueList list;
    private final ValueList.@Nullable Search search;
    /** Whether the user must be told if no value equals its own. */
    private final boolean looksMisspelled;

    /** Whether it asks for a text that could be written in another letter case. */
    private final boolean hasCase;

    private final boolean isAscii;

    /** For a condition on the level, gives a value for each level of a class that the condition names. */
    private final @Nullable Memo levels;

    private final Span value = new Span();
    private final Span leastText = new Span();
    private final ResultsByCode verdicts = new ResultsByCode();
    private @Nullable FieldColumn column;

    public ComparisonFilter(Comparison comparison, Map<String, SideFile> lists, Function<SideFile, Path> sideFiles) {
        this.comparison = comparison;
        text = Span.of(comparison.value);
        bound = Objects.requireNonNullElse(Sizes.quantityOf(comparison.value), new Decimal());
        list = comparison.operator.takesList() ? ValueList.of(comparison, lists, sideFiles) : null;
        search = list == null ? null : list.new Search();
        Operator operator = comparison.operator;
        allowedOrders = (operator.allows(-1) ? 1 : 0) | (operator.allows(0) ? 2 : 0) | (operator.allows(1) ? 4 : 0);
        looksMisspelled = comparison.probablyMeant() != null;
        Set<LevelClass> classes = comparison.levelClasses();
        boolean byClass = comparison.operator.orders() ? !comparison.comparesNumbers() : !classes.isEmpty();
        levels = byClass ? new Memo((level, out) -> isAmong(LevelClass.of(level.toString()), classes)) : null;
        hasCase = comparison.comparesText()
                && !byClass
                && !comparison.value.toLowerCase(Locale.ROOT).equals(comparison.value.toUpperCase(Locale.ROOT));
        isAscii = text.length() == comparison.value.length();
        matcher = comparison.operator.takesPattern()
                ? BytePattern.compile(comparison.value).matcher()
                : null;
    }

    private static boolean isAmong(@Nullable LevelClass level, Set<LevelClass> classes) {
        return level != null && classes.contains(level);
    }

    public void bind(ColumnSource fields) {
        column = asksAboutWhole() ? fields.column(comparison.field) : fields.comparedColumn(comparison.field);
        column = comparison.comparesDurations() ? SecondsColumn.of(comparison.field, column) : column;
    }

    /** A pattern, or a value that is a list itself, asks about the whole of a list. */
    private boolean asksAboutWhole() {
        return matcher != null || (list == null && comparison.value.contains(" "));
    }

    public FieldColumn column() {
        return requireNonNull(column);
    }

    public void select(Selection rows, Notices notices) {
        int tried = rows.size;
        boolean wanted = !comparison.operator.isNegated();
        if (comparison.comparesNumbers()) {
            long[] words = column().numbers(rows);
            noteTexts(words, rows, notices);
            selectByNumber(words, rows);
        } else if (column().texts(rows).codes != null && paysToTestByCode()) {
            selectByCode(column().texts(rows), rows, wanted, notices);
        } else {
            selectByValue(rows, wanted, notices);
        }
        if (looksMisspelled || hasCase) {
            notices.add(Kind.TRIED, comparison.toString(), tried);
            notices.add(Kind.EQUAL, comparison.toString(), wanted ? rows.size : tried - rows.size);
        }
    }

    private boolean paysToTestByCode() {
        return list == null ? !comparison.asksForAnyValue() : !list.hasOnlyRanges();
    }

    /** Tests each different value once. */
    private void selectByCode(Column texts, Selection rows, boolean wanted, Notices notices) {
        Selection unknown = verdicts.unknown(texts.batch, requireNonNull(texts.codes), rows);
        for (int i = 0; i < unknown.size; i++) {
            verdicts.put(unknown.rows[i], 0);
        }
        selectByValue(unknown, wanted, notices);
        for (int i = 0; i < unknown.size; i++) {
            verdicts.put(unknown.rows[i], 1);
        }
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            rows.rows[kept] = rows.rows[i];
            kept += (int) verdicts.get(rows.rows[i]);
        }
        rows.size = kept;
    }

    private void selectByValue(Selection rows, boolean wanted, Notices notices) {
        if (list != null) {
            selectByList(list, rows, wanted, notices);
        } else if (levels != null) {
            selectByLevel(column().texts(rows), rows, wanted);
        } else if (comparison.asksForAnyValue()) {
            selectWithValue(column().texts(rows), rows);
        } else if (matcher != null) {
            selectByPattern(matcher, column().texts(rows), rows, wanted);
        } else {
            selectByText(column().texts(rows), rows, wanted, notices);
        }
    }

    private void noteTexts(long[] words, Selection rows, Notices notices) {
        Column texts = column().texts(rows);
        int count = 0;
        for (int i = 0; i < rows.size; i++) {
            if (words[rows.rows[i]] == FieldColumn.TEXT) {
                texts.get(rows.rows[i], value);
                leastText.set(count++ == 0 || Span.compare(value, leastText) < 0 ? value : leastText);
            }
        }
        if (count > 0) {
            notices.add(Kind.TEXT, comparison.toString(), count);
            notices.addExample(comparison.toString(), leastText);
        }
    }

    private void selectByList(ValueList items, Selection rows, boolean wanted, Notices notices) {
        ValueList.Search others = requireNonNull(search);
        Column texts = column().texts(rows);
        long[] words = items.hasRanges() ? column().numbers(rows) : null;
        if (words != null && items.hasOnlyRanges()) {
            noteTexts(words, rows, notices);
        }
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            boolean inRange = words != null && column().read(words[row], row, number) && items.hasInRange(number);
            rows.rows[kept] = row;
            kept += (inRange || others.has(texts.get(row, value)) || isOfClass(value)) == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    private boolean isOfClass(Span level) {
        return levels != null && !levels.apply(level).isNone();
    }

    /** Compares classes only. A level with the condition's very text has the same class, so it needs no test of its own. */
    private void selectByLevel(Column texts, Selection rows, boolean wanted) {
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            kept += isOfClass(texts.get(row, value)) == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    /** Two numbers with as many decimals compare as their packed words do, so most rows need not be unpacked. */
    private void selectByNumber(long[] words, Selection rows) {
        long boundWord = bound.toWord(FieldColumn.LARGE);
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            if (Decimal.haveSameScale(words[row], boundWord)) {
                kept += allowedOrders >> (Integer.signum(Long.compare(words[row], boundWord)) + 1) & 1;
            } else if (column().read(words[row], row, number)) {
                kept += comparison.operator.allows(number.compareWith(bound)) ? 1 : 0;
            }
        }
        rows.size = kept;
    }

    private static void selectWithValue(Column texts, Selection rows) {
        byte[] bytes = texts.batch.bytes();
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int length = texts.to[row] - texts.from[row];
            rows.rows[kept] = row;
            kept += length > 1 || (length == 1 && bytes[texts.from[row]] != '-') ? 1 : 0;
        }
        rows.size = kept;
    }

    private static void selectByPattern(ByteMatcher pattern, Column texts, Selection rows, boolean wanted) {
        byte[] bytes = texts.batch.bytes();
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            kept += pattern.test(bytes, texts.from[row], texts.to[row]) == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    private void selectByText(Column texts, Selection rows, boolean wanted, Notices notices) {
        byte[] bytes = texts.batch.bytes();
        int length = text.length();
        int kept = 0;
        boolean seeksOtherCase = hasCase && notices.lines(Kind.EQUAL, comparison.toString()) == 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int from = texts.from[row];
            boolean equal = texts.to[row] - from == length && Bytes.equal(bytes, from, text.bytes, text.from, length);
            if (seeksOtherCase && !equal && texts.to[row] - from == length && equalsInAnyCase(texts.get(row, value))) {
                notices.addExample(comparison.toString(), value);
            }
            rows.rows[kept] = row;
            kept += equal == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    /** Takes a text as long as the comparison's. Most are ruled out by an early byte, before any is decoded. */
    private boolean equalsInAnyCase(Span other) {
        for (int at = 0; isAscii && at < other.length(); at++) {
            if (((other.bytes[other.from + at] ^ text.bytes[at]) & ~CASE_BIT) != 0) {
                return false;
            }
        }
        return other.toString().equalsIgnoreCase(comparison.value);
    }
}
