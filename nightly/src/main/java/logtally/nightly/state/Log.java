package logtally.nightly.state;

import static java.util.stream.Collectors.toSet;

import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.input.Checksums;
import logtally.nightly.config.ReportDefinition;

/** A stream of lines that has been counted up to some point, whichever files hold it now. */
public final class Log {
    /** The {@link #clock} of a log whose parts were read with different ones. */
    public static final String MIXED_CLOCKS = "?";

    /** The name and directory of the file that last held all of it. */
    public String name = "";

    public String directory = "";

    /** The checksums of all that was read. */
    public Checksums checksums = new Checksums.Builder(0).build();

    public HeadChecksums head = HeadChecksums.NONE;

    /** The checksum of the last bytes that were read, if a plain file held them. */
    public OptionalInt tailChecksum = OptionalInt.empty();

    /** Where its own lines start. Not 0 if it branched off another log, which counted those before. */
    public long start;

    public long lines;
    public long lineFeeds;

    /** The number of rejected lines, for each report that had any. */
    public final SortedMap<String, Long> rejected = new TreeMap<>();

    /** Each day that it gave lines to. */
    public final NavigableMap<Integer, LogDay> days = new TreeMap<>();

    /** The {@link ReportDefinition#clock} by which its lines fall in those days. */
    public String clock = "";

    public long length() {
        return checksums.to;
    }

    /** A log with the same content so far, and no lines of its own. */
    public Log branch() {
        Log branch = new Log();
        branch.checksums = checksums;
        branch.start = length();
        branch.lineFeeds = lineFeeds;
        return branch;
    }

    public boolean hasClockOf(ReportDefinition definition) {
        return clock.equals(definition.clock());
    }

    /**
     * The days that its lines may fall in for a report, as far as can be told without reading it. Another zone moves a
     * line by a day at most; another time field or format may move it further.
     */
    public Set<Integer> daysFor(ReportDefinition definition) {
        if (hasClockOf(definition)) {
            return days.keySet();
        }
        return days.keySet().stream().flatMap(day -> Day.around(day).stream()).collect(toSet());
    }
}
