package logtally.core;

import java.util.Collection;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name that a mistyped one was meant to be. */
public final class Typos {
    /** A name may have one wrong, missing, extra or swapped letter for every three that it has. */
    private static final int LETTERS_PER_EDIT = 3;

    private Typos() {}

    /** The first of the closest names, or else the first that ends in {@code .name}; null if none is close. */
    public static @Nullable String nearest(String name, Collection<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        int limit = wanted.length() < 2 ? 0 : Math.max(1, wanted.length() / LETTERS_PER_EDIT);
        int fewest = Integer.MAX_VALUE;
        String nearest = null;
        for (String candidate : known) {
            String lower = candidate.toLowerCase(Locale.ROOT);
            int edits = lower.endsWith("." + wanted) ? 1 : new DamerauLevenshteinDistance().apply(wanted, lower);
            if (edits <= limit && edits < fewest && !candidate.equals(name)) {
                fewest = edits;
                nearest = candidate;
            }
        }
        return nearest;
    }
}
