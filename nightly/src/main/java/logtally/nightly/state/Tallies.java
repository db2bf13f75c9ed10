package logtally.nightly.state;

import java.util.SortedMap;
import java.util.TreeMap;
import logtally.nightly.config.ReportDefinition;
import org.jspecify.annotations.Nullable;

/** What is stored of one report for one day. */
public final class Tallies {
    /** Whether the tallies hold all of the day's lines. */
    public enum Status {
        /** They hold every line that has been seen. */
        WHOLE,
        /** Lines came while the report was out of the config, or defined otherwise. */
        BEHIND,
        /** Only the totals and the result file are left. */
        DROPPED
    }

    public ReportDefinition definition;
    public Status status = Status.WHOLE;

    /** The number of the manifest in which the result last changed. */
    public long revision;

    public long lines;
    public long keys;

    /** For the pages: the lines of each hour, or the value of each measure of a report with no key. */
    public final SortedMap<String, String> figures = new TreeMap<>();

    /** Null with no lines, and once dropped. */
    public @Nullable TallyFile tallyFile;

    /** With no lines yet. */
    public Tallies(ReportDefinition definition, long revision) {
        this.definition = definition;
        this.revision = revision;
    }

    public void drop() {
        status = Status.DROPPED;
        tallyFile = null;
    }
}
