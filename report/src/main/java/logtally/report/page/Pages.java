package logtally.report.page;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.SortedSet;
import java.util.TreeSet;

/** Writes the HTML pages. Their bytes depend on the {@link History} alone. As safe for many threads as that is. */
public final class Pages {
    public static final String INDEX_FILE = "index.html";

    private final History history;

    /** Costs nothing until a page is written. */
    public Pages(History history) {
        this.history = history;
    }

    /** The name of a day's page, beside the index. */
    public static String fileOf(LocalDate day) {
        return day + ".html";
    }

    /** The later days whose pages mention this one, and so must be written again when it appears or changes. */
    public SortedSet<LocalDate> dependentsOf(LocalDate day) {
        SortedSet<LocalDate> dependents = new TreeSet<>();
        LocalDate next = history.days().higher(day);
        if (next != null) {
            dependents.add(next);
        }
        if (history.days().contains(day.plusWeeks(1))) {
            dependents.add(day.plusWeeks(1));
        }
        return dependents;
    }

    /** Writes the page of one of the history's days, and leaves the stream open. */
    public void writeDay(LocalDate day, OutputStream out) throws IOException {
        Templates.DAY.write(new DayPage(history, day), out);
    }

    /** Writes the index, from the days' facts alone, and leaves the stream open. */
    public void writeIndex(OutputStream out) throws IOException {
        Templates.INDEX.write(new IndexPage(history), out);
    }
}
