package logtally.core.query;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import org.jspecify.annotations.Nullable;

/** One item of the list in {@code FIELD in LIST}, as it was written. */
public final class ListItem {
    private static final String QUOTES = "\"'";

    public final String text;
    /** Whether it stood in quotes, which makes it a value whatever it looks like. */
    public final boolean quoted;

    private ListItem(String text, boolean quoted) {
        this.text = text;
        this.quoted = quoted;
    }

    /** An item with nothing around it but spaces, and perhaps quotes. */
    public static ListItem of(String written) {
        String text = written.strip();
        boolean quoted = text.length() > 1 && isQuote(text.charAt(0)) && text.endsWith(text.substring(0, 1));
        return new ListItem(quoted ? text.substring(1, text.length() - 1) : text, quoted);
    }

    static boolean isQuote(char c) {
        return QUOTES.indexOf(c) >= 0;
    }

    /** Splits at the commas outside quotes. The whole may stand in brackets, as in SQL. */
    static List<ListItem> split(String written) {
        String list = withoutBrackets(written.strip());
        List<ListItem> items = new ArrayList<>();
        for (int from = 0; from <= list.length(); ) {
            int start = from;
            while (start < list.length() && Character.isWhitespace(list.charAt(start))) {
                start++;
            }
            boolean opens = start < list.length() && isQuote(list.charAt(start));
            int closing = opens ? list.indexOf(list.charAt(start), start + 1) : start;
            int comma = closing < 0 ? -1 : list.indexOf(',', closing);
            int end = comma < 0 ? list.length() : comma;
            ListItem item = of(list.substring(from, end));
            if (!item.quoted && (item.text.isEmpty() || isQuote(item.text.charAt(0)))) {
                throw Failure.usage("item " + (items.size() + 1)
                        + (item.text.isEmpty()
                                ? " is empty; write \"\" for an empty value"
                                : " lacks its closing quote"));
            }
            items.add(item);
            from = end + 1;
        }
        return items;
    }

    /** Square brackets are kept around what may be an IPv6 address. */
    private static String withoutBrackets(String list) {
        boolean enclosed = (list.startsWith("(") && list.endsWith(")"))
                || (list.startsWith("[") && list.endsWith("]") && !list.matches("\\[[0-9a-fA-F]*:.*"));
        return enclosed ? list.substring(1, list.length() - 1) : list;
    }

    /** The path in {@code @FILE}; null for any other item. */
    public @Nullable String file() {
        return !quoted && text.startsWith("@") ? text.substring(1) : null;
    }
}
