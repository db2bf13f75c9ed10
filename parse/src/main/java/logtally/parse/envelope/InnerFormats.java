package logtally.parse.envelope;

import java.util.List;
import logtally.parse.spi.LogFormat;

/** What the detection of envelopes needs to know of the formats that may lie inside them. */
public interface InnerFormats {
    LogFormat named(String name);

    /** Those that can lie inside an envelope and be detected there, most specific first. */
    List<LogFormat> detectable();

    /** The one among them that reads any line that starts with a stamp. */
    LogFormat lastResort();
}
