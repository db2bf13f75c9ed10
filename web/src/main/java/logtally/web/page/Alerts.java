package logtally.web.page;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;

/** What makes a day unlike those before it, from their totals alone. */
final class Alerts {
    private Alerts() {}

    static List<Badge> of(History history, LocalDate day, ErrorReports errors) {
        List<Badge> alerts = new ArrayList<>();
        DayFacts facts = history.facts(day);
        Long failed = errors.of(facts);
        double usual = usualErrorShare(history, day, errors);
        if (failed != null && usual >= 0 && new Trend(failed, Math.round(usual * facts.requests), 1).isRising()) {
            alerts.add(new Badge(
                    Numbers.grouped(failed) + " " + errors.label.toLowerCase(Locale.ROOT) + ": "
                            + Numbers.share((double) failed / facts.requests) + " of all, usually "
                            + Numbers.share(usual),
                    "worse"));
        }
        // Against the same weekday, since a quiet Sunday is no news.
        ShownComparison week = ShownComparison.withWeekBefore(history, day);
        Trend lines = week.lines;
        if (lines.isRising() || lines.isFalling()) {
            String hours = week.partial ? ", " + Dates.stretches(week.compared.hours) : "";
            String text = Headline.REQUESTS.label(facts, errors) + " " + lines.change() + " on the week before" + hours
                    + ": " + Numbers.grouped(lines.before) + " → " + Numbers.grouped(lines.count);
            alerts.add(lines.isRising() ? new Badge("▲ " + text, "rising") : new Badge("▼ " + text, "falling"));
        }
        return alerts;
    }

    /** The median over the week before; negative if none is known. */
    private static double usualErrorShare(History history, LocalDate day, ErrorReports errors) {
        List<Double> shares = new ArrayList<>();
        for (LocalDate earlier : history.days().subSet(day.minusDays(RangeView.TREND_DAYS), day)) {
            DayFacts facts = history.facts(earlier);
            Long failed = errors.of(facts);
            if (failed != null && facts.requests > 0) {
                shares.add((double) failed / facts.requests);
            }
        }
        Collections.sort(shares);
        return shares.isEmpty() ? -1 : shares.get((shares.size() - 1) / 2);
    }
}
