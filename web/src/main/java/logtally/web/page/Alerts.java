package logtally.report.page;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What makes a day unlike those before it, from their totals alone. */
final class Alerts {
    private Alerts() {}

    static List<Badge> of(History history, LocalDate day, ErrorReports errors) {
        List<Badge> alerts = new ArrayList<>();
        DayFacts facts = history.facts(day);
        double usual = usualErrors(history, day);
        if (facts.errors != null && usual >= 0 && new Trend(facts.errors, 0, usual).isRising()) {
            String times = usual < 1 ? "" : ", " + Numbers.change((double) facts.errors, usual) + " on the usual";
            String what = Numbers.grouped(facts.errors) + " " + errors.label.toLowerCase(Locale.ROOT);
            alerts.add(new Badge(what + times.replace("× on", "×"), "worse"));
        }
        // Against the same weekday, since a quiet Sunday is no news.
        Comparison week = Comparison.withWeekBefore(history, day);
        if (week.exists()) {
            Trend lines = new Trend(facts.requests, 0, facts.requests / week.growth());
            String text = Headline.REQUESTS.label(facts, errors) + " " + week.change() + " on the week before";
            if (lines.isRising() || lines.isFalling()) {
                alerts.add(lines.isRising() ? new Badge("▲ " + text, "rising") : new Badge("▼ " + text, "falling"));
            }
        }
        return alerts;
    }

    /** As many as the median share of the week before would give; negative if none is known. */
    private static double usualErrors(History history, LocalDate day) {
        List<Double> shares = new ArrayList<>();
        for (LocalDate earlier : history.days().subSet(day.minusDays(RangeView.TREND_DAYS), day)) {
            DayFacts facts = history.facts(earlier);
            if (facts.errors != null && facts.requests > 0) {
                shares.add((double) facts.errors / facts.requests);
            }
        }
        Collections.sort(shares);
        return shares.isEmpty() ? -1 : shares.get((shares.size() - 1) / 2) * history.facts(day).requests;
    }
}
