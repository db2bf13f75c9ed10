package logtally.web.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logtally.nightly.query.ShownReport;

/** A key that is worth seeing before the tables: the most surprising rise or fall of its report. */
final class Highlight {
    private static final int MAX_HIGHLIGHTS = 6;
    private static final Comparator<Highlight> BY_SURPRISE = Comparator.comparingDouble(each -> -each.trend.surprise());

    final String report;
    final String href;
    final List<String> key;
    final Badge badge;
    final String counts;
    private final Trend trend;

    Highlight(ShownReport report, String href, List<byte[]> key, Trend trend, boolean partial) {
        this.report = report.title;
        this.href = href;
        this.key = ReportRow.shown(key);
        this.trend = trend;
        badge = trend.badge(partial);
        counts = "from " + Numbers.grouped(trend.before) + " to " + Numbers.counted(trend.count, "line")
                + (partial ? "*" : "");
    }

    /** The most surprising first: of each report one rise and one fall at most, and no key twice. */
    static List<Highlight> of(List<ReportCard> cards) {
        List<Highlight> all = new ArrayList<>();
        cards.forEach(card -> all.addAll(card.surprises));
        all.sort(BY_SURPRISE);
        Set<List<?>> keys = new HashSet<>();
        Set<List<?>> reports = new HashSet<>();
        List<Highlight> chosen = new ArrayList<>();
        for (Highlight each : all) {
            boolean rises = each.trend.isRising();
            if (chosen.size() < MAX_HIGHLIGHTS
                    && !reports.contains(List.of(each.report, rises))
                    && keys.add(List.of(each.key, rises))) {
                reports.add(List.of(each.report, rises));
                chosen.add(each);
            }
        }
        return chosen;
    }
}
