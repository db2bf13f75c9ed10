package logtally.parse.app;

/** One piece of a layout's pattern: a value of some shape, and the fixed text after it. */
final class Step {
    enum Kind {
        /** No value, for fixed text that follows none. */
        NOTHING,
        LINE_END,
        /** Its suffix and the next {@link #groupSize} steps may be absent. */
        OPTIONAL,
        STAMP,
        LEVEL,
        NUMBER,
        /** Of a logger, a class or a file: one word. */
        NAME,
        /** Anything, such as a thread's name, which may hold spaces and brackets. */
        TEXT,
        /** Anything or nothing, such as a value of the diagnostic context. */
        CONTEXT,
        MESSAGE
    }

    final Kind kind;
    /** The name of the value, or nothing if it is passed over. */
    String field = "";
    /** A stamp's spelling, or the words that a level can be. */
    String option = "";

    String suffix = "";
    int groupSize;
    /** What the value is padded to: with spaces before it, or after it if negative. */
    int width;
    /** The value is also cut to its width. */
    boolean fixed;

    Step(Kind kind) {
        this.kind = kind;
    }

    Step(Kind kind, String field) {
        this.kind = kind;
        this.field = field;
    }
}
