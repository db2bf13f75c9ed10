package logtally.nightly;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import logtally.core.account.LineCounts;
import logtally.core.account.Summary;
import logtally.nightly.state.Day;

/** What a run has to tell when it ends. */
public final class NightlyResult {
    /** Files that were left unread, each with the cause. Any of them fails the run. */
    public final List<String> faults = new ArrayList<>();

    /** Inputs that name no file. Any of them fails the run too. */
    public final List<String> missingInputs = new ArrayList<>();
    /** Those of {@code fail-if} that hold on the days which the run changed, or which have ended since the last run. */
    public final List<String> alarms = new ArrayList<>();

    public final Set<String> warnings = new LinkedHashSet<>();
    final List<String> waiting = new ArrayList<>();
    final SortedSet<Integer> written = new TreeSet<>();

    /** Of the lines that no earlier run had counted. */
    public Summary summary = new Summary(new LineCounts(), 0, 0, false);

    int filesReadAgain;

    /** Files read, lines accounted for, days written, and anything waiting. */
    public List<String> closingLines() {
        List<String> lines = new ArrayList<>();
        LineCounts total = summary.total;
        if (filesReadAgain > 0) {
            lines.add("read " + count(filesReadAgain, "file") + " again, to compute earlier days");
        }
        lines.add(
                summary.files == 0
                        ? "no new lines"
                        : "read " + count(summary.files, "file") + " with " + count(total.lines(), "new line") + ": "
                                + total.counted + " counted, " + total.filtered + " filtered, " + total.rejected
                                + " rejected, " + total.skipped + " skipped");
        if (!written.isEmpty()) {
            lines.add("wrote " + count(written.size(), "day") + ": " + Day.list(written));
        }
        waiting.forEach(each -> lines.add("waiting: " + each));
        if (!faults.isEmpty()) {
            lines.add("left " + count(faults.size(), "file") + " unread, to be tried again by the next run");
        }
        return lines;
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
