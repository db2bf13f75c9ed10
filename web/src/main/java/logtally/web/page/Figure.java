package logtally.web.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** One of the totals that open a page, against earlier ones. */
final class Figure {
    final String label;
    final String value;
    final String tone;
    final String detail;
    final List<Change> changes = new ArrayList<>();

    @Nullable
    Sparkline trend;

    Figure(String label, String value, String detail) {
        this(label, value, detail, "");
    }

    private Figure(String label, String value, String detail, String tone) {
        this.label = label;
        this.value = value;
        this.detail = detail;
        this.tone = tone;
    }

    /** The totals that the range has, each with its changes and its trend. */
    static List<Figure> of(RangeView view, List<ShownComparison> comparisons) throws IOException {
        History history = view.history;
        List<LocalDate> days = view.days;
        ErrorReports errors = view.errors;
        List<Figure> figures = new ArrayList<>();
        for (Headline headline : Headline.values()) {
            BigDecimal now = headline.over(history, days, errors);
            if (now != null) {
                String label = headline.label(history.facts(days.get(0)), errors);
                String detail = headline == Headline.ERRORS ? shareOfAll(now, history, days) : "";
                Figure figure = new Figure(label, headline.unit.write(now), detail, headline.tone);
                for (ShownComparison comparison : comparisons) {
                    figure.changes.add(new Change(view, headline, comparison));
                }
                List<@Nullable BigDecimal> values = new ArrayList<>();
                view.trendDays.forEach(day -> values.add(headline.of(history.factsIfAny(day), errors)));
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
        /** The numbers that were compared, or why there are none. */
        String numbers = "no data";

        String text = "–";
        /** A CSS class. Only errors are good or bad. */
        String tone = "";

        Change(RangeView view, Headline headline, ShownComparison shown) throws IOException {
            ComparedSpan compared = shown.compared;
            against = shown.against + (shown.partial ? "*" : "");
            if (!compared.exists()) {
                return;
            }
            BigDecimal now = headline.within(view.history, compared, compared.days, view.errors);
            BigDecimal before = headline.within(view.history, compared, compared.earlierDays(), view.errors);
            if (now == null || before == null) {
                numbers = compared.isOfWholeDays() ? "not stored for those days" : "not stored by hour";
                return;
            }
            numbers = shown.numbers(headline.unit.write(before), headline.unit.write(now));
            text = Numbers.change(now.doubleValue(), before.doubleValue());
            if (headline == Headline.ERRORS) {
                Trend trend = new Trend(now.longValue(), before.longValue(), shown.lines.growth());
                tone = trend.isRising() ? "worse" : trend.isFalling() ? "better" : "";
            }
        }
    }
}
