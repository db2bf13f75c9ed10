package logtally.core;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a mistyped one was meant to be. */
public final class Typos {
    /** One slip is forgiven for so many letters. */
    private static final int LETTERS_PER_SLIP = 3;

    private Typos() {}

    /** The first of the closest names, or else the first that ends in {@code .name}; null if none is close. */
    public static @Nullable String nearest(String name, Collection<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        int limit = wanted.length() < 2 ? 0 : Math.max(1, wanted.length() / LETTERS_PER_SLIP);
        int fewest = Integer.MAX_VALUE;
        String nearest = null;
        for (String candidate : known) {
            String lower = candidate.toLowerCase(Locale.ROOT);
            int slips = lower.endsWith("." + wanted) ? 1 : slips(wanted, lower);
            if (slips <= limit && slips < fewest && !candidate.equals(name)) {
                fewest = slips;
                nearest = candidate;
            }
        }
        return nearest;
    }

    /** How many letters must be added, dropped, changed or swapped with the next. */
    private static int slips(String left, String right) {
        int[][] table = new int[left.length() + 1][right.length() + 1];
        for (int l = 0; l <= left.length(); l++) {
            for (int r = 0; r <= right.length(); r++) {
                if (l == 0 || r == 0) {
                    table[l][r] = l + r;
                    continue;
                }
                int changed = table[l - 1][r - 1] + (left.charAt(l - 1) == right.charAt(r - 1) ? 0 : 1);
                table[l][r] = Math.min(changed, Math.min(table[l - 1][r], table[l][r - 1]) + 1);
                if (l > 1
                        && r > 1
                        && left.charAt(l - 1) == right.charAt(r - 2)
                        && left.charAt(l - 2) == right.charAt(r - 1)) {
                    table[l][r] = Math.min(table[l][r], table[l - 2][r - 2] + 1);
                }
            }
        }
        return table[left.length()][right.length()];
    }
}
