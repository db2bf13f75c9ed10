package logtally.parse.names;

import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** The fields of a record as its engine cuts them, before any name is mapped. */
public interface OwnFields {
    /** The same object each time; null if the format cannot have it. */
    @Nullable
    Field ownField(String name);

    /** As {@link #ownField}, for a name's source: a JSON object is none. */
    default @Nullable Field sourceField(String name) {
        return ownField(name);
    }

    /** Whether a field that every record has is still often empty, so that a name's next source is worth trying. */
    default boolean hasOptionalValues() {
        return false;
    }

    /** As {@link #ownField}, for a field that is only asked whether it is held. */
    default @Nullable Field tellingField(String name) {
        return ownField(name);
    }

    /** A number that changes whenever a record may hold other fields than the one before. */
    int layout();

    /** The time in a field that a name maps to. */
    default LineTime readTime(Field field, TimeRules rules) {
        return Times.of(rules, field);
    }
}
