package logtally.parse.envelope;

import java.util.List;
import java.util.Map;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** What envelopes need to know of the formats that they are written in, and of those that may lie inside them. */
public interface InnerFormats {
    Catalogue catalogue();

    /** The names of those that a file may be detected as, the most specific first. */
    List<String> detectable();

    /** By a dialect's {@link Dialect#format}. */
    LogFormat named(String reference);

    /** The dialect of lines that have no envelope left, and its rank in detection; null if no format fits. */
    Map.@Nullable Entry<Integer, Dialect> detectInside(Source source, Head head);

    /** The format that reads any line that starts with a stamp. */
    LogFormat lastResort();
}
