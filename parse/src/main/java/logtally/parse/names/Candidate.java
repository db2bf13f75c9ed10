package logtally.parse.names;

import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** One field that a name may mean, and the records in which it does. */
final class Candidate {
    final Field value;
    final NameTable table;
    /** The record's own field, if the name gives all that it says. */
    @Nullable
    String renamed;

    private final Field[] needs;
    private final Field[] telling;

    /** It applies to a record that holds all of {@code needs} and, unless there are none, any of {@code telling}. */
    Candidate(Field value, NameTable table, Field[] needs, Field[] telling) {
        this.value = value;
        this.table = table;
        this.needs = needs;
        this.telling = telling;
    }

    boolean applies() {
        for (Field field : needs) {
            if (!field.isHeld()) {
                return false;
            }
        }
        for (Field field : telling) {
            if (field.isHeld()) {
                return true;
            }
        }
        return telling.length == 0;
    }

    boolean alwaysApplies() {
        boolean told = telling.length == 0;
        for (Field field : telling) {
            told |= field.isAlwaysHeld();
        }
        for (Field field : needs) {
            told &= field.isAlwaysHeld();
        }
        return told;
    }
}
