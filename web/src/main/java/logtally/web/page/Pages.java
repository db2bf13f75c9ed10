package logtally.web.page;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import logtally.nightly.query.History;

/** Writes the HTML pages. Their bytes depend on the {@link History} alone. As safe for many threads as that is. */
public final class Pages {
    public static final String INDEX_FILE = "index.html";

    /** Raise it when the pages change so much that every output should get them anew. */
    private static final int VERSION = 4;

    private final History history;
    private final boolean live;

    /** Costs nothing until a page is written. {@code live} pages link to the views of {@code logtally serve}. */
    public Pages(History history, boolean live) {
        this.history = history;
        this.live = live;
    }

    /** Stands near the start of every page, and differs if all of them must be written again. */
    static String stamp(String site, String configName) {
        return "logtally pages " + VERSION + " "
                + Integer.toHexString(List.of(site, configName).hashCode()) + ".";
    }

    /** The pages that mention a day, its own too, and so must be written again when it appears or changes. */
    Set<DateRange> dependentsOf(LocalDate day) {
        Set<DateRange> dependents = new HashSet<>();
        NavigableSet<LocalDate> days = history.days();
        for (DateRange.Kind kind : DateRange.CALENDAR) {
            DateRange own = kind.of(day);
            // Whether this day has lines also decides which hours of the next one are compared.
            days.subSet(day, true, day.plusDays(RangeView.TREND_DAYS + 1), true)
                    .forEach(later -> dependents.add(kind.of(later)));
            LocalDate next = days.higher(own.last);
            LocalDate previous = days.lower(day);
            dependents.addAll(next == null ? List.of() : List.of(kind.of(next)));
            dependents.addAll(previous == null ? List.of() : List.of(kind.of(previous)));
        }
        return dependents;
    }

    /** Leaves the stream open. */
    public void write(DateRange range, OutputStream out) throws IOException {
        Templates.RANGE.write(new RangePage(history, range, live), out);
    }

    /** The Content-Security-Policy that each page states. */
    public String policy() {
        return Templates.policy(live);
    }

    /** Writes one of the views that only {@code logtally serve} has. */
    public static void write(ServedPage page, OutputStream out) throws IOException {
        page.template.write(page, out);
    }

    /** Leaves the stream open. */
    public void writeIndex(OutputStream out) throws IOException {
        Templates.INDEX.write(new IndexPage(history, live), out);
    }
}
