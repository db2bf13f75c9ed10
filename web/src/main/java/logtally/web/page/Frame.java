package logtally.web.page;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** What surrounds every page: its title, and the bar with the site's name and the ways to other pages. */
final class Frame {
    final String title;
    final String site;
    final String zone;
    /** Whether {@code logtally serve} is there to answer links and forms about stored tallies. */
    final boolean live;

    final String stamp;
    final String policy;

    final List<Link> tabs = new ArrayList<>();
    /** What the search box holds. */
    String search = "";

    /** For logs that are served with no config. */
    Frame(String title) {
        this.title = title;
        site = "logtally";
        zone = "";
        live = false;
        stamp = site;
        policy = Templates.policy(/* live= */ true);
    }

    /** The tabs lead to the pages that hold {@code day}, or else the last finished day. */
    Frame(History history, boolean live, String title, String tab, @Nullable LocalDate day) {
        this.title = title;
        this.live = live;
        site = Printable.of(history.config.site);
        ZoneId zoneId = history.zone();
        zone = zoneId == null
                ? "Times as the logs wrote them"
                : "Times in " + zoneId.getId().replaceFirst("^Z$", "UTC");
        policy = Templates.policy(live);
        stamp = Pages.stamp(history.config.site, history.configName());

        tabs.add(new Link(Pages.INDEX_FILE, "Overview"));
        LocalDate shown = day != null ? day : history.leadingDay();
        if (shown != null) {
            for (DateRange.Kind kind : DateRange.CALENDAR) {
                tabs.add(new Link(kind.of(shown).file(), Dates.word(kind)));
            }
            if (live) {
                tabs.add(new Link("span", "Span"));
            }
        }
        if (live) {
            tabs.add(new Link(ExploreUrl.PATH, "Explore"));
        }
        tabs.forEach(link -> link.current = link.text.equalsIgnoreCase(tab));
    }
}
