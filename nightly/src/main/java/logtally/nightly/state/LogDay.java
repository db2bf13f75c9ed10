package logtally.nightly.state;

import java.util.ArrayList;
import java.util.List;

/** A log's rejected lines in one day. A rejected line has no time, so it goes to the last day that was read with it. */
public final class LogDay {
    public long rejected;

    /** The first few, each with its place and reason. */
    public final List<String> rejects = new ArrayList<>();
}
