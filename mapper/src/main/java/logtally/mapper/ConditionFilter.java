package logtally.mapper;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import logtally.core.account.Notices;
import logtally.core.account.Notices.Kind;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.core.query.Condition;
import logtally.core.query.Condition.Operator;
import logtally.core.query.LevelClass;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.Memo;
import logtally.mapper.list.ValueList;
import logtally.parse.spi.Field;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Narrows a selection to the rows that meet a {@link Condition}. For one thread. */
final class ConditionFilter {
    final Condition condition;

    private final Span text;
    private final Decimal bound;
    private final Decimal number = new Decimal();
    private final @Nullable ByteMatcher matcher;
    private final @Nullable ValueList list;
    private final ValueList.@Nullable Search search;
    /** Whether the user must be told if no value equals its own. */
    private final boolean looksMisspelled;

    /** For a condition on the level, gives a value for each level of a class that the condition names. */
    private final @Nullable Memo levels;

    private final Span value = new Span();
    private final Span leastText = new Span();
    private @Nullable FieldColumn column;

    ConditionFilter(Condition condition, Query query, Function<SideFile, Path> sideFiles) {
        this.condition = condition;
        text = Span.of(condition.value);
        bound = Objects.requireNonNullElse(Durations.numberOf(condition.value), new Decimal());
        list = condition.operator.takesList() ? ValueList.of(condition, query, sideFiles) : null;
        search = list == null ? null : list.new Search();
        looksMisspelled = condition.probablyMeant() != null;
        Set<LevelClass> classes = condition.levelClasses();
        boolean byClass = condition.operator.orders() ? !condition.comparesNumbers() : !classes.isEmpty();
        levels = byClass ? new Memo((level, out) -> isAmong(LevelClass.of(level.toString()), classes)) : null;
        boolean hasPattern = condition.operator == Operator.MATCHES || condition.operator == Operator.LACKS;
        matcher = hasPattern ? BytePattern.compile(condition.value).matcher() : null;
    }

    private static boolean isAmong(@Nullable LevelClass level, Set<LevelClass> classes) {
        return level != null && classes.contains(level);
    }

    void bind(Fields fields) {
        column = asksAboutWhole() ? fields.column(condition.field) : fields.comparedColumn(condition.field);
    }

    /** For values that come from no record. */
    void bind(FieldColumn values) {
        column = asksAboutWhole() ? values : Fields.compared(condition.field, values);
    }

    /** A pattern, or a value that is a list itself, asks about the whole of a list. */
    private boolean asksAboutWhole() {
        return matcher != null || (list == null && condition.value.contains(" "));
    }

    FieldColumn column() {
        return requireNonNull(column);
    }

    void select(Selection rows, Notices notices) {
        int tried = rows.size;
        boolean wanted = !condition.operator.isNegated();
        if (condition.comparesNumbers()) {
            long[] words = column().numbers(rows);
            noteTexts(words, rows, notices);
            selectByNumber(words, rows);
        } else if (list != null) {
            selectByList(list, rows, wanted, notices);
        } else if (levels != null) {
            selectByLevel(column().texts(rows), rows, wanted);
        } else if (matcher != null) {
            selectByPattern(matcher, column().texts(rows), rows, wanted);
        } else {
            selectByText(column().texts(rows), rows, wanted);
        }
        if (looksMisspelled) {
            notices.add(Kind.TRIED, condition.toString(), tried);
            notices.add(Kind.EQUAL, condition.toString(), wanted ? rows.size : tried - rows.size);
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
            notices.add(Kind.TEXT, condition.toString(), count);
            notices.addExample(condition.toString(), leastText);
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
            boolean inRange = words != null && readNumber(words[row], row) && items.hasInRange(number);
            rows.rows[kept] = row;
            kept += (inRange || others.has(texts.get(row, value)) || isOfClass(value)) == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    private boolean isOfClass(Span level) {
        return levels != null && !levels.apply(level).isNone();
    }

    /** The text that a condition names is of its own class, so the class alone decides. */
    private void selectByLevel(Column texts, Selection rows, boolean wanted) {
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            kept += isOfClass(texts.get(row, value)) == wanted ? 1 : 0;
        }
        rows.size = kept;
    }

    private void selectByNumber(long[] words, Selection rows) {
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            kept += readNumber(words[row], row) && condition.operator.allows(number.compareWith(bound)) ? 1 : 0;
        }
        rows.size = kept;
    }

    private boolean readNumber(long word, int row) {
        if (Decimal.isWord(word)) {
            number.setWord(word);
            return true;
        }
        return word == FieldColumn.LARGE && column().numberOrSeconds(row, number) == Field.Numeric.NUMBER;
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

    private void selectByText(Column texts, Selection rows, boolean wanted) {
        byte[] bytes = texts.batch.bytes();
        int length = text.length();
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int from = texts.from[row];
            boolean equal = texts.to[row] - from == length && Bytes.equal(bytes, from, text.bytes, text.from, length);
            rows.rows[kept] = row;
            kept += equal == wanted ? 1 : 0;
        }
        rows.size = kept;
    }
}
