package logtally.parse.json;

import logtally.parse.spi.Field;

/** One place in which lines of a {@link KnownShape} may have the value of a common name. */
final class StandIn {
    /** The value, in the common name's form. */
    final Field field;

    private final Member written;
    private final JsonField[] marks;

    StandIn(Field field, Member written, JsonField[] marks) {
        this.field = field;
        this.written = written;
        this.marks = marks;
    }

    /** Whether the current line has something there, and is of the shape. */
    boolean applies() {
        if (!written.isHeld()) {
            return false;
        }
        for (JsonField mark : marks) {
            if (mark.isHeld()) {
                return true;
            }
        }
        return marks.length == 0;
    }
}
