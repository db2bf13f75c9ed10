package logtally.parse.spi;

import logtally.core.Failure;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import org.jspecify.annotations.Nullable;

/** A kind of log. Each is one line in the table of {@code parse.detect}. */
public interface LogFormat {
    /** Its name in {@code --log-format}, with no colon. */
    String name();

    /** Whether {@code --log-format} holds the format's text, and not just its name. Such a format is never detected. */
    default boolean isSpelledOut() {
        return false;
    }

    /** Whether a file that starts like this is of this format. Null if not; otherwise as {@link #dialect}. */
    @Nullable
    Dialect detect(Source source, Head head, FieldRequest request);

    /** The dialect of a file that the user says is of this format. Throws a {@link Failure} if it cannot be read safely. */
    Dialect dialect(Source source, Head head, FieldRequest request);

    LineScanner scanner(Parsing parsing, String details);

    /**
     * Which lines start a record, in a format whose records may have several lines; otherwise null. Its scanner is then
     * given whole records, with the line ends inside them. The reader asks too, and knows only the details.
     */
    default @Nullable RecordStart recordStart(String details) {
        return null;
    }
}
