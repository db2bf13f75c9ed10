package logtally.core.measure;

import java.util.List;
import java.util.function.Supplier;

/** The table of measures. A tag marks an encoded accumulator, so that a combiner needs no query; tags are stored. */
public enum MeasureKind {
    SUM("sum", 's', Input.NUMBER, Sum::new),
    MIN("min", 'l', Input.NUMBER, Extreme::lowest),
    MAX("max", 'h', Input.NUMBER, Extreme::highest),
    MEAN("mean", 'm', Input.NUMBER, Mean::new),
    DISTINCT("distinct", 'd', Input.MEMBER, Hits::new),
    UNIQUES("uniques", 'u', Input.TEXT, Uniques::new),
    PERCENTILE("pNN", 'p', Input.NUMBER, Percentile::new),
    RATE("rate", 'r', Input.CONDITION, Hits::new),
    COUNT("count", 'c', Input.CONDITION, Hits::new),
    PEAK("peak", 'k', Input.PERIOD, Extreme::highest),
    FIRST("min", 'f', Input.TIME, Extreme::lowest),
    LAST("max", 'g', Input.TIME, Extreme::highest);

    /** What a measure takes from a line. A field with no value, or an empty one, gives nothing. */
    public enum Input {
        /** A {@link Decimal#toWord number}. Text there rejects the line. */
        NUMBER,
        /** The {@link Uniques#hashOf hash} of a text. */
        TEXT,
        /** An add for each line that meets the condition. */
        CONDITION,
        /** The value travels through the shuffle, and the reducer makes an add for each different one. */
        MEMBER,
        /**
         * For a peak: each period travels through the shuffle as a member with its line count, and the reducer adds
         * each count.
         */
        PERIOD,
        /** The line's time, as a number from {@link Timestamps}. */
        TIME;

        public boolean hasMembers() {
            return this == MEMBER || this == PERIOD;
        }

        public boolean needsTime() {
            return this == PERIOD || this == TIME;
        }
    }

    /** With more different values than this, a percentile is an estimate. */
    public static final int MAX_EXACT_PERCENTILE_VALUES = Percentile.MAX_EXACT;

    private static final List<MeasureKind> ALL = List.of(values());

    public final String word;
    public final Input input;
    final char tag;

    @SuppressWarnings("ImmutableEnumChecker") // A reference to a constructor has no state.
    private final Supplier<Accumulator> accumulators;

    MeasureKind(String word, char tag, Input input, Supplier<Accumulator> accumulators) {
        this.word = word;
        this.tag = tag;
        this.input = input;
        this.accumulators = accumulators;
    }

    Accumulator newAccumulator() {
        return accumulators.get();
    }

    static MeasureKind ofTag(int tag) {
        for (MeasureKind kind : ALL) {
            if (kind.tag == tag) {
                return kind;
            }
        }
        throw Tally.damaged();
    }
}
