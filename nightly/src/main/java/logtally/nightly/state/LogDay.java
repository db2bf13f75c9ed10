package logtally.nightly.state;

import java.util.ArrayList;
import java.util.List;

/** What a log left in a day besides its tallies. A rejected line has no day, and goes to the last one read with it. */
public final class LogDay {
    public long rejected;

    /** The first few, each with its place and reason. */
    public final List<String> rejects = new ArrayList<>();
}
