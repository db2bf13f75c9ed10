package logtally.parse.split;

import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.parse.spi.Field;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Cuts a line into numbered words. Any line fits; a word past its end is {@link Field#missing}. For one thread. */
public abstract class Splitter {
    private static final int MAX_DIGITS = 9;

    /** The numbers asked for, ascending, and their fields. */
    int[] numbers = {};

    Field[] fields = {};

    private final SortedMap<Integer, Field> wanted = new TreeMap<>();

    /** On blanks, on blanks outside quotes ({@code -q}), or on a pattern ({@code -p}). */
    public static Splitter of(Parsing parsing) {
        if (parsing.separator != null) {
            return new PatternSplitter(BytePattern.compile(parsing.separator));
        }
        return parsing.quoted ? new QuoteSplitter() : new BlankSplitter();
    }

    /** Sets as many of {@link #fields} as the line has, and returns how many. */
    abstract int split(byte[] bytes, int from, int to);

    /** The same object each time; null for a name that is no number from 1. */
    public final @Nullable Field field(String name) {
        if (!Query.isNumber(name) || name.length() > MAX_DIGITS || Integer.parseInt(name) == 0) {
            return null;
        }
        wanted.putIfAbsent(Integer.parseInt(name), new Field());
        fields = wanted.values().toArray(new Field[0]);
        numbers = new int[fields.length];
        int place = 0;
        for (int number : wanted.keySet()) {
            numbers[place++] = number;
        }
        return wanted.get(Integer.parseInt(name));
    }

    public final void scan(byte[] bytes, int from, int to) {
        int found = split(bytes, from, to);
        for (int i = 0; i < fields.length; i++) {
            fields[i].missing = i >= found;
            if (i >= found) {
                fields[i].value.setNone();
            }
        }
    }

    /**
     * A shortcut past {@link #scan}, where just one word is wanted. It may set the column for any selected lines that have
     * the word, and removes those from the selection.
     */
    public void extractColumn(Field field, Selection rows, Column into) {}
}
