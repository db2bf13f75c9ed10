package logtally.core.query;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.core.measure.Sizes;
import org.jspecify.annotations.Nullable;

/** {@code FIELD OP VALUE} or {@code FIELD [not] in LIST}, of which a {@link Condition} is made. */
public final class Comparison {
    /** Listed so that no symbol comes after one that it begins with. */
    public enum Operator {
        DIFFERS("!="),
        LACKS("!~"),
        AT_MOST("<="),
        AT_LEAST(">="),
        BELOW("<"),
        ABOVE(">"),
        EQUALS("="),
        MATCHES("~"),
        IN("in"),
        NOT_IN("not in");

        static final List<Operator> SYMBOLS = List.copyOf(EnumSet.range(DIFFERS, MATCHES));

        final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public static Operator spelled(String symbol) {
            return SYMBOLS.stream()
                    .filter(each -> each.symbol.equals(symbol))
                    .findFirst()
                    .orElseThrow();
        }

        public boolean orders() {
            return this == AT_MOST || this == AT_LEAST || this == BELOW || this == ABOVE;
        }

        /** For {@code < <= > >=}: whether it holds, given {@code value.compareTo(bound)}. */
        public boolean allows(int order) {
            return order == 0 ? this == AT_MOST || this == AT_LEAST : (order < 0) == (this == BELOW || this == AT_MOST);
        }

        public boolean takesList() {
            return this == IN || this == NOT_IN;
        }

        public boolean takesPattern() {
            return this == MATCHES || this == LACKS;
        }

        public boolean isNegated() {
            return this == DIFFERS || this == LACKS || this == NOT_IN;
        }
    }

    private static final String NO_VALUE = "^-?$";

    public final String field;
    public final Operator operator;
    public final String value;
    /** Empty unless the operator takes a list. */
    public final List<ListItem> items;

    private final String text;

    /** Whether the value stood in quotes, which makes it that text whatever it looks like. */
    private final boolean quoted;

    /** Refuses a value that the operator cannot take. */
    Comparison(String field, Operator operator, String value, boolean quoted, String text) {
        this.field = field;
        this.operator = operator;
        this.value = value;
        this.quoted = quoted;
        this.text = text;
        items = operator.takesList() ? ListItem.split(value) : List.of();
        if (comparesNumbers() && Sizes.quantityOf(value) == null) {
            String kinds = isLevel(field)
                    ? "numbers and levels such as warn, and '" + value + "' is neither"
                    : "numbers, and '" + value + "' is not one, nor an amount such as 40ms, 1MB or 4KiB";
            throw Failure.usage(operator.symbol + " compares " + kinds);
        }
    }

    /**
     * Builds a comparison, and quotes the field and the value where they would otherwise parse differently. The
     * operator must not take a list.
     */
    public static Comparison of(String field, Operator operator, String value) {
        boolean isLevel = isLevel(field) && LevelClass.of(value) != null && !operator.orders();
        boolean quoted = isLevel || !isWord(value, "_-./:+%");
        String name =
                isWord(field, "_-.@") && !field.matches("(?i)and|or|not") ? field : SyntaxCursor.quoted(field, "`");
        String text = name + operator.symbol + (quoted ? SyntaxCursor.quoted(value, "\"") : value);
        return new Comparison(field, operator, value, quoted, text);
    }

    /** The comparison that holds where the field is neither empty nor a dash. */
    public static Comparison hasValue(String field) {
        return of(field, Operator.LACKS, NO_VALUE);
    }

    public boolean asksForAnyValue() {
        return operator == Operator.LACKS && value.equals(NO_VALUE);
    }

    private static boolean isWord(String text, String marks) {
        return !text.isEmpty() && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || marks.indexOf(c) >= 0);
    }

    private static boolean isLevel(String field) {
        return field.equals("level") || field.equals("level_class");
    }

    /** Whether its bound, or the end of a range in its list, has a unit of time. */
    public boolean comparesDurations() {
        boolean hasUnit = operator.orders() && isDuration(value);
        for (ListItem item : items) {
            int dots = item.text.indexOf("..");
            hasUnit |= !item.quoted && dots >= 0 && isDuration(item.text.substring(dots + "..".length()));
        }
        return hasUnit;
    }

    private static boolean isDuration(String text) {
        return new Durations().parse(Span.of(text.strip()), new Decimal());
    }

    /** Whether it is {@code =} or {@code !=}. */
    public boolean comparesText() {
        return operator == Operator.EQUALS || operator == Operator.DIFFERS;
    }

    /**
     * Whether text after it would become part of its value: it ends in a list without brackets, or in an unclosed
     * quote.
     */
    public boolean isOpenEnded() {
        if (operator.takesList()) {
            return !(value.startsWith("(") && value.stripTrailing().endsWith(")"));
        }
        return !quoted
                && !value.isEmpty()
                && ListItem.isQuote(value.charAt(0))
                && value.indexOf(value.charAt(0), 1) < 0;
    }

    String canonical() {
        return field + "\t" + operator + "\t" + value + (quoted && isLevel(field) ? "\tquoted" : "");
    }

    /** False for {@code level>=warn}, which compares classes of levels. */
    public boolean comparesNumbers() {
        return operator.orders() && !(isLevel(field) && !Query.isNumber(value) && LevelClass.of(value) != null);
    }

    /**
     * For a comparison of {@code level}, the classes that it selects, ignoring any negation. Empty if it compares text
     * or numbers.
     */
    public Set<LevelClass> levelClasses() {
        if (!isLevel(field) || comparesNumbers() || operator.takesPattern()) {
            return Set.of();
        }
        Set<LevelClass> classes = EnumSet.noneOf(LevelClass.class);
        for (ListItem item : operator.takesList() ? items : List.of(ListItem.of(value))) {
            LevelClass named = item.quoted || (quoted && !operator.orders()) ? null : LevelClass.of(item.text);
            for (LevelClass each : LevelClass.values()) {
                if (named != null && (operator.orders() ? operator.allows(each.compareTo(named)) : each == named)) {
                    classes.add(each);
                }
            }
        }
        return classes;
    }

    /** The paths of its {@code @FILE} items, as written. */
    public List<String> files() {
        List<String> files = new ArrayList<>();
        for (ListItem item : items) {
            String file = item.file();
            if (file != null) {
                files.add(file);
            }
        }
        return files;
    }

    /** The condition that was probably meant, if this one's value looks like more than the text that it is. */
    public @Nullable String probablyMeant() {
        if (operator.takesList()) {
            return Misspellings.meant(field, operator.isNegated(), items);
        }
        return comparesText() && !quoted && !isPlain(value)
                ? Misspellings.meant(field, operator.isNegated(), value)
                : null;
    }

    /** Most values are a number, a word or a path, which spares them the patterns of {@link Misspellings}. */
    private static boolean isPlain(String value) {
        boolean startsWithDigit = !value.isEmpty() && Character.isDigit(value.charAt(0));
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (!Character.isDigit(c) && (startsWithDigit || !(Character.isLetter(c) || c == '/' || c == '_'))) {
                return false;
            }
        }
        return true;
    }

    /** Text that {@link Condition#parse} reads back. */
    @Override
    public String toString() {
        return text;
    }
}
