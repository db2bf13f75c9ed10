package logtally.report.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a day's totals, against the day before and the same day last week. */
final class Figure {
    final String label;
    final String value;
    final List<Comparison> comparisons = new ArrayList<>();

    private Figure(String label, String value) {
        this.label = label;
        this.value = value;
    }

    /** The totals that the day has. */
    static List<Figure> of(DayFacts facts, @Nullable DayFacts dayBefore, @Nullable DayFacts weekBefore) {
        List<Figure> figures = new ArrayList<>();
        for (Headline headline : Headline.values()) {
            BigDecimal now = headline.of(facts);
            if (now != null) {
                Figure figure = new Figure(headline.label(facts), headline.unit.write(now));
                figure.comparisons.add(new Comparison("day before", headline.unit, now, headline.of(dayBefore)));
                figure.comparisons.add(new Comparison("week before", headline.unit, now, headline.of(weekBefore)));
                figures.add(figure);
            }
        }
        return figures;
    }

    static final class Comparison {
        final String against;
        final String earlier;
        final String change;

        Comparison(String against, Unit unit, BigDecimal now, @Nullable BigDecimal before) {
            this.against = against;
            earlier = before == null ? "no data" : unit.write(before);
            change = before == null || before.signum() <= 0
                    ? "–"
                    : Numbers.change(now.doubleValue(), before.doubleValue());
        }
    }
}
