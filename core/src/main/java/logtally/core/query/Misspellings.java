package logtally.core.query;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.core.measure.Sizes;
import org.jspecify.annotations.Nullable;

/** Suggests what was meant by a condition such as {@code status=5xx}, which {@code =} compares as plain text. */
final class Misspellings {
    private static final Pattern QUOTATION =
            Pattern.compile("\"(.*)\"|'(.*)'|[\u201C\u201E](.*)[\u201D\u201C]|\u2018(.*)\u2019");
    /** A class, a range, a network or a file. */
    private static final Pattern ITEM =
            Pattern.compile("(?i)\\dxx|\\d\\S*\\.\\.\\d\\S*|[0-9a-f]*[.:][0-9a-f.:]*/\\d{1,3}|@\\S+\\.\\w+");

    /** A quote that is never closed, a bracket that closes nothing, or a last word that joins nothing. */
    private static final Pattern STRAY = Pattern.compile("(?i)^([\"'])(?!.*\\1)|(?<=^[^(]{1,99})\\)$| (and|or) *+$");

    private static final Pattern DASHED_RANGE = Pattern.compile("([1-9]\\d{0,8})-([1-9]\\d{0,8})");
    private static final Pattern LIST = Pattern.compile("[^\\s,|;]++(?: ?[,|;] ?[^\\s,|;]++)++");
    private static final Pattern NUMBERS = Pattern.compile("(?i)[\\d.x]++(?: ++[\\d.x]++)++");
    private static final Pattern DIGITS_AND_WILDCARDS = Pattern.compile("(?i)\\d+[x?]+");

    private Misspellings() {}

    /** The condition that was probably meant, or null if its value is plain. */
    static @Nullable String meant(String field, boolean negated, String value) {

        String start = field + (negated ? "!=" : "=");
        if (QUOTATION.matcher(value).matches()) {
            return start + value.substring(1, value.length() - 1);
        }
        if (value.contains("&&") || value.contains("||")) {
            return start + value.replaceAll("\\s*+&&\\s*+", " and ").replaceAll("\\s*+\\|\\|\\s*+", " or ");
        }
        Matcher stray = STRAY.matcher(value);
        if (stray.find()) {
            return start + stray.replaceAll("");
        }
        String list = asList(value.replaceAll("(?i) or ", ","));
        if (list != null) {
            return field + (negated ? " not in " : " in ") + list;
        }
        Decimal size = new Decimal();
        if (Sizes.parse(Span.of(value), size)) {
            return start + size;
        }
        if (new Durations().parse(Span.of(value), size)) {
            return field + (negated ? " not in " : " in ") + value + ".." + value;
        }
        String joined = value.replaceFirst("(?is)\\s(and|or)\\s.*", "").replaceAll("\\s(?=[\\w.]++[=<>~])", " and ");
        if (!joined.equals(value)) {
            return start + joined;
        }
        boolean digits = DIGITS_AND_WILDCARDS.matcher(value).matches();
        if (!digits && !value.contains("*")) {
            return null;
        }
        String pattern = digits
                ? value.replaceAll("(?i)[x?]", ".")
                : value.replaceAll("[\\\\.+?^$(){}\\[\\]|]", "\\\\$0").replace("*", ".*");
        return field + (negated ? "!~^" : "~^") + pattern + "$";
    }

    /** As {@link #meant}, for a list of which one item is not what it seems. */
    static @Nullable String meant(String field, boolean negated, List<ListItem> items) {
        for (ListItem item : items) {
            boolean understood = item.quoted
                    || item.file() != null
                    || ITEM.matcher(item.text).matches();
            String meant = understood ? null : meant(field, negated, item.text);
            if (meant != null) {
                return meant;
            }
        }
        return null;
    }

    private static @Nullable String asList(String value) {
        Matcher range = DASHED_RANGE.matcher(value);
        if (range.matches() && Integer.parseInt(range.group(1)) < Integer.parseInt(range.group(2))) {
            return range.group(1) + ".." + range.group(2);
        }
        if (LIST.matcher(value).matches() || NUMBERS.matcher(value).matches()) {
            return value.replaceAll("[ ,|;]+", ",");
        }
        return ITEM.matcher(value).matches() ? value : null;
    }
}
