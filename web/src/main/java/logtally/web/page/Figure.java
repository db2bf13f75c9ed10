package logtally.report.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the totals that open a page, against earlier ones. */
public final class Figure {
    final String label;
    final String value;
    final String tone;
    final String detail;
    final List<Change> changes = new ArrayList<>();

    @Nullable
    Sparkline trend;

    public Figure(String label, String value, String detail) {
        this(label, value, detail, "");
    }

    private Figure(String label, String value, String detail, String tone) {
        this.label = label;
        this.value = value;
        this.detail = detail;
        this.tone = tone;
    }

    /** The totals that the range has, each with a trend over {@code trendDays}. */
    static List<Figure> of(History history, DateRange range, List<Comparison> comparisons, List<LocalDate> trendDays)
            throws IOException {
        List<LocalDate> days = range.daysIn(history);
        ErrorReports errors = new ErrorReports(history.reports());
        List<Figure> figures = new ArrayList<>();
        for (Headline headline : Headline.values()) {
            BigDecimal now = headline.over(history, days);
            if (now != null) {
                String label = headline.label(history.facts(days.get(0)), errors);
                String detail = headline == Headline.ERRORS ? shareOfAll(now, history, days) : "";
                Figure figure = new Figure(label, headline.unit.write(now), detail, headline.tone);
                for (Comparison comparison : comparisons) {
                    figure.changes.add(
                            new Change(headline, comparison, now, headline.over(history, comparison.earlierDays)));
                }
                List<@Nullable BigDecimal> values = new ArrayList<>();
                trendDays.forEach(day -> values.add(headline.of(history.factsIfAny(day))));
                figure.trend = Sparkline.of(values, headline.unit);
                figures.add(figure);
            }
        }
        return figures;
    }

    private static String shareOfAll(BigDecimal errors, History history, List<LocalDate> days) {
        long all = days.stream().mapToLong(day -> history.facts(day).requests).sum();
        return errors.signum() == 0 || all == 0 ? "" : Numbers.share(errors.doubleValue() / (double) all);
    }

    static final class Change {
        final String against;
        final String earlier;
        final String text;
        /** A CSS class. Only errors are good or bad. */
        final String tone;

        Change(Headline headline, Comparison comparison, BigDecimal now, @Nullable BigDecimal before) {
            against = comparison.against + (comparison.isPartial() ? "*" : "");
            earlier = before == null ? "no data" : headline.unit.write(before);
            // Clients come back, so fewer hours do not bring proportionally fewer of them.
            if (before == null || (headline == Headline.CLIENTS && comparison.isPartial())) {
                text = "–";
                tone = "";
                return;
            }
            text = headline == Headline.REQUESTS
                    ? comparison.change()
                    : comparison.change(now.doubleValue(), before.doubleValue());
            Trend trend = new Trend(now.longValue(), before.longValue(), comparison);
            tone = headline != Headline.ERRORS ? "" : trend.isRising() ? "worse" : trend.isFalling() ? "better" : "";
        }
    }
}
