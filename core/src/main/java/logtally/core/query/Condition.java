package logtally.core.query;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.measure.Durations;
import org.jspecify.annotations.Nullable;

/** {@code FIELD OP VALUE} or {@code FIELD [not] in LIST}, as in {@code --where} and {@code rate:}. */
public final class Condition {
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

        final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public boolean orders() {
            return this == AT_MOST || this == AT_LEAST || this == BELOW || this == ABOVE;
        }

        /** For one that {@link #orders}: whether it holds of a value that compares with its bound like this. */
        public boolean allows(int order) {
            return order == 0 ? this == AT_MOST || this == AT_LEAST : (order < 0) == (this == BELOW || this == AT_MOST);
        }

        public boolean takesList() {
            return this == IN || this == NOT_IN;
        }

        public boolean isNegated() {
            return this == DIFFERS || this == LACKS || this == NOT_IN;
        }
    }

    private static final String OPERATORS = "= != < <= > >= ~ !~";

    public final String field;
    public final Operator operator;
    public final String value;
    /** Empty unless the operator takes a list. */
    public final List<ListItem> items;

    private final String text;

    /** Compiled only for a text that may hold a list. */
    private static final class ListSyntax {
        static final Pattern IN = Pattern.compile("(?i)\\s(not\\s+)?in(?:\\s+|(?=\\())");
        /** What shows a list before its first symbol. Without it, {@code Time in ms>100} compares a column of that name. */
        static final Pattern SURE = Pattern.compile("^[@/(]|[\"']|,\\S");
    }

    private Condition(String text, int fieldEnd, Operator operator, int valueStart) {
        this.text = text;
        this.operator = operator;
        field = text.substring(0, fieldEnd).strip();
        if (field.isEmpty()) {
            throw malformed(text);
        }
        String rest = text.substring(valueStart);
        // In 'status = 404' the spaces are layout; in 'agent~ bot' the space is part of the value.
        value = text.charAt(fieldEnd - 1) == ' ' || operator.orders() ? rest.strip() : rest;
        items = operator.takesList() ? ListItem.split(rest, text) : List.of();
        if (operator.symbol.endsWith("=") && !rest.isEmpty() && "=~<>".indexOf(rest.charAt(0)) >= 0) {
            throw Failure.usage("'" + text + "': " + operator.symbol + rest.charAt(0) + " is no operator; use "
                    + OPERATORS + ", with a space on each side if the value begins with " + rest.charAt(0));
        }
        if (comparesNumbers() && Durations.numberOf(value) == null) {
            String kinds = isAboutLevel()
                    ? "numbers and levels such as warn, and '" + value + "' is neither"
                    : "numbers, and '" + value + "' is not one";
            throw Failure.usage("'" + text + "': " + operator.symbol + " compares " + kinds);
        }
    }

    private boolean isAboutLevel() {
        return field.equals("level") || field.equals("level_class");
    }

    /** False for {@code level>=warn}, which compares classes of levels. */
    public boolean comparesNumbers() {
        return operator.orders() && !(isAboutLevel() && !Query.isNumber(value) && LevelClass.of(value) != null);
    }

    /** The classes of the levels for which the condition, without its negation, holds whatever their text. */
    public Set<LevelClass> levelClasses() {
        if (!isAboutLevel() || comparesNumbers() || operator == Operator.MATCHES || operator == Operator.LACKS) {
            return Set.of();
        }
        Set<LevelClass> classes = EnumSet.noneOf(LevelClass.class);
        for (ListItem item : operator.takesList() ? items : List.of(ListItem.of(value))) {
            LevelClass named = item.quoted ? null : LevelClass.of(item.text);
            for (LevelClass each : LevelClass.values()) {
                if (named != null && (operator.orders() ? operator.allows(each.compareTo(named)) : each == named)) {
                    classes.add(each);
                }
            }
        }
        return classes;
    }

    public static Condition parse(String text) {
        Matcher in = findIn(text);
        if (in != null) {
            return new Condition(text, in.start(), in.group(1) == null ? Operator.IN : Operator.NOT_IN, in.end());
        }
        int at = firstSymbol(text);
        Operator operator = symbolAt(text, at);
        if (operator == null) {
            throw malformed(text);
        }
        return new Condition(text, at, operator, at + operator.symbol.length());
    }

    /** Whether the text starts a condition with a list. */
    public static boolean hasList(String text) {
        return findIn(text) != null;
    }

    private static @Nullable Matcher findIn(String text) {
        int symbol = firstSymbol(text);
        String before = text.substring(0, symbol);
        Matcher in = before.toLowerCase(Locale.ROOT).contains("in") ? ListSyntax.IN.matcher(before) : null;
        if (in == null || !in.find()) {
            return null;
        }
        return symbol == text.length()
                        || ListSyntax.SURE.matcher(before.substring(in.end())).find()
                ? in
                : null;
    }

    /** Or the text's length. */
    private static int firstSymbol(String text) {
        int at = 0;
        while (at < text.length() && symbolAt(text, at) == null) {
            at++;
        }
        return at;
    }

    private static @Nullable Operator symbolAt(String text, int at) {
        for (Operator operator : Operator.values()) {
            if (!operator.takesList() && text.startsWith(operator.symbol, at)) {
                return operator;
            }
        }
        return null;
    }

    private static Failure malformed(String text) {
        return Failure.usage(
                "'" + text + "' is not FIELD OP VALUE, with OP one of " + OPERATORS + ", nor FIELD [not] in LIST");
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
        boolean comparesText = operator == Operator.EQUALS || operator == Operator.DIFFERS;
        return comparesText && !isPlain(value) ? Misspellings.meant(field, operator.isNegated(), value) : null;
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

    /** The text that {@link #parse} was given. */
    @Override
    public String toString() {
        return text;
    }
}
