package logtally.parse.template;

/** What the text of a variable looks like, which tells where it ends. */
public enum ValueShape {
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
    QUOTED,

    // Those of loggers, whose lines have no quotes and no escapes.
    /** A time in the spelling of its {@link Variable#option}. */
    LOGGED_TIME,
    LEVEL,
    DIGITS,
    /** Of a logger, a class or a file: one word. */
    NAME,
    /** Anything, such as a thread's name, which may hold spaces and brackets. */
    FREE_TEXT,
    /** Anything or nothing, such as a value of the diagnostic context. */
    CONTEXT,
    /** As much as the rest of the template leaves. */
    MESSAGE,

    // These hold no value.
    /** Stands before fixed text that follows no value. */
    NOTHING,
    LINE_END,
    /** The text after it and the next {@link Variable#groupSize} variables may be absent. */
    OPTIONAL;

    /** Whether it is so particular that a word meant for another variable would not pass. */
    public boolean isChecked() {
        return this == STATUS || this == NUMBER || this == PADDED_NUMBER || this == STAMP;
    }
}
