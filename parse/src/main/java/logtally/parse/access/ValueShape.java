package logtally.parse.access;

/** What the text of a variable looks like, which tells where it ends. */
enum ValueShape {
    /** Three digits, {@code 0} or a dash. */
    STATUS,
    /** Digits, perhaps with a sign and a point, or a dash. */
    NUMBER,
    /** A {@link #NUMBER} that may follow spaces or a plus. */
    PADDED_NUMBER,
    /** A date or time, with as many spaces and other separators as its {@link Variable#sample}. */
    STAMP,
    /** Holds no space. */
    WORD,
    /** A {@link #WORD} that keeps the colons of an IPv6 address, and gives up only that of a port after it. */
    ADDRESS,
    /** Stands in its variable's {@link Enclosure}. */
    ENCLOSED,
    /** Words, as in {@code a, b : c}. */
    LIST,
    /** Anything. */
    TEXT,
    /** Anything, up to a quote that is not escaped. No variable has this shape until it stands between quotes. */
    QUOTED;

    /** Whether it is so particular that a word meant for another variable would not pass. */
    boolean isChecked() {
        return this == STATUS || this == NUMBER || this == PADDED_NUMBER || this == STAMP;
    }
}
