package logtally.nightly;

import java.time.LocalDate;
import java.util.Set;
import logtally.nightly.query.History;

/** Writes the HTML pages of one output. A nightly run calls it while it holds the lock. */
public interface PageWriter {
    /**
     * Whether the output has an index of this release. The index is written last, so the other pages are then complete
     * too.
     */
    boolean hasIndex();

    /** Those of the days whose own page, or whose week's or month's, is missing or of another release. */
    Set<LocalDate> daysLackingPages(Set<LocalDate> days);

    /** Writes the index, and every page that shows one of the changed days. */
    void write(History history, Set<LocalDate> changed);
}
