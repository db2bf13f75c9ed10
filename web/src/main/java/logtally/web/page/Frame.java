package logtally.report.page;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import org.jspecify.annotations.Nullable;

/** What surrounds every page: its title, and the bar with the site's name and the ways to other pages. */
public final class Frame {
    final String title;
    final String site;
    final String zone;
    /** Whether {@code logtally serve} is there to answer links and forms. */
    final boolean live;

    final String stamp;
    final String policy;

    final List<Link> tabs = new ArrayList<>();
    /** What the search box holds. */
    public String search = "";

    /** The tabs lead to the pages that hold {@code day}, or else the last day. */
    public Frame(History history, boolean live, String title, String tab, @Nullable LocalDate day) {
        this.title = title;
        this.live = live;
        site = Printable.of(history.site());
        ZoneId zoneId = history.zone();
        zone = zoneId == null
                ? "Times as the logs wrote them"
                : "Times in " + zoneId.getId().replaceFirst("^Z$", "UTC");
        policy = Templates.policy(live);
        stamp = Pages.stamp(history.site(), history.configName());

        tabs.add(new Link(Pages.INDEX_FILE, "Overview"));
        if (!history.days().isEmpty()) {
            for (DateRange.Kind kind : DateRange.CALENDAR) {
                tabs.add(new Link(
                        kind.of(day != null ? day : history.days().last()).file(), Dates.word(kind)));
            }
            if (live) {
                tabs.add(new Link("span", "Span"));
            }
        }
        tabs.forEach(link -> link.current = link.text.equalsIgnoreCase(tab));
    }
}
