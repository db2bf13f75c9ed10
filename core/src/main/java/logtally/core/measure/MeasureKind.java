package logtally.core.measure;

import java.util.List;

/** The table of measures. A tag marks an encoded accumulator, so that a combiner needs no query; tags are stored. */
public enum MeasureKind {
    RATE("rate", 'r', Input.CONDITION),
    DISTINCT("distinct", 'd', Input.MEMBER);

    /** What a measure takes from a line. A field with no value, or an empty one, gives nothing. */
    public enum Input {
        /** {@link Value#number}. Text there rejects the line. */
        NUMBER,
        /** {@link Value#text}. */
        TEXT,
        /** An add for each line that meets the condition. */
        CONDITION,
        /** The value travels through the shuffle, and the reducer makes an add for each different one. */
        MEMBER
    }

    private static final List<MeasureKind> ALL = List.of(values());

    public final String word;
    public final Input input;
    final char tag;

    MeasureKind(String word, char tag, Input input) {
        this.word = word;
        this.tag = tag;
        this.input = input;
    }

    Accumulator newAccumulator() {
        return new Hits();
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
