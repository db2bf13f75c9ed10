package logtally.parse.template;

import java.util.Map;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;

/** One way in which a format's records may be written. For one thread. */
public interface LineReader {
    /** Fills the fields. False if the record is not written in this way. */
    boolean read(byte[] bytes, int from, int to);

    /** By name, in the line's order. */
    Map<String, Field> fields();

    /** The time in one of its fields. */
    LineTime readTime(Field field, TimeRules rules);
}
