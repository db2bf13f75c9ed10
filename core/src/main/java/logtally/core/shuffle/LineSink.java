package logtally.core.shuffle;

import java.io.IOException;
import logtally.core.bytes.Span;

/** Takes lines, without their LF. A line is good only during the call. */
public interface LineSink {
    void accept(Span line) throws IOException;
}
