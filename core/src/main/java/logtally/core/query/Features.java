package logtally.core.query;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import logtally.core.Wire;

/**
 * The comparisons that {@code why} counts in place of a key. A record has a feature if it meets the comparison. A key
 * of the result lists indexes into {@link #comparisons}, each followed by a comma.
 */
public final class Features {
    /** Each thread holds a count for every pair. */
    public static final int MAX = 400;

    /** What a record is counted under. */
    public enum Counting {
        /** Each pair of its features, the lower first. A feature paired with itself stands for that feature alone. */
        PAIRS,
        /** The set of all its features, after a hash of it and a colon. So sets of equal count rank in a random order. */
        SETS
    }

    public final List<Comparison> comparisons;
    public final Counting counting;

    public Features(List<Comparison> comparisons, Counting counting) {
        this.comparisons = List.copyOf(comparisons);
        this.counting = counting;
    }

    public static int[] placesIn(byte[] key) {
        String text = new String(key, US_ASCII);
        return Arrays.stream(text.substring(text.indexOf(':') + 1).split(","))
                .filter(place -> !place.isEmpty())
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    void write(Wire.Writer out) {
        out.list(comparisons, (comparison, to) -> to.text(comparison.toString()))
                .text(counting.name());
    }

    static Features read(Wire.Reader in) {
        return new Features(
                in.list(from -> Condition.parse(from.text()).comparisons.get(0)), Counting.valueOf(in.text()));
    }
}
