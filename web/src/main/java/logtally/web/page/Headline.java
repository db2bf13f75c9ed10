package logtally.web.page;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import logtally.core.result.Row;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import org.jspecify.annotations.Nullable;

/** The totals that open a page. */
enum Headline {
    REQUESTS(Unit.PLAIN, ""),
    ERRORS(Unit.PLAIN, "bad"),
    BYTES(Unit.BYTES, ""),
    CLIENTS(Unit.ESTIMATE, "");

    final Unit unit;
    /** The CSS class of its charts. */
    final String tone;

    Headline(Unit unit, String tone) {
        this.unit = unit;
        this.tone = tone;
    }

    /** The total is called "Lines", and not "Requests", for a log that has neither bytes nor clients. */
    String label(DayFacts facts, ErrorReports errors) {
        switch (this) {
            case REQUESTS:
                return facts.bytes == null && facts.clients == null ? "Lines" : "Requests";
            case ERRORS:
                return errors.label;
            default:
                return this == BYTES ? "Bytes" : "Unique clients";
        }
    }

    /** Null if the day or this total is not known. */
    @Nullable
    BigDecimal of(@Nullable DayFacts facts, ErrorReports errors) {
        if (facts == null) {
            return null;
        }
        if (this == BYTES) {
            return facts.bytes;
        }
        Long count =
                this == REQUESTS ? Long.valueOf(facts.requests) : this == ERRORS ? errors.of(facts) : facts.clients;
        return count == null ? null : BigDecimal.valueOf(count);
    }

    /** Over some days together; null unless all of them have it. A client of two days counts once. */
    @Nullable
    BigDecimal over(History history, Collection<LocalDate> days, ErrorReports errors) throws IOException {
        BigDecimal sum = BigDecimal.ZERO;
        for (LocalDate day : days) {
            BigDecimal value = of(history.facts(day), errors);
            if (value == null) {
                return null;
            }
            sum = sum.add(value);
        }
        return days.isEmpty() ? null : this == CLIENTS && days.size() > 1 ? clients(history, days) : sum;
    }

    /** Over the compared hours of one of the two spans; null if the tallies cannot tell. */
    @Nullable
    BigDecimal within(History history, ComparedSpan compared, Collection<LocalDate> days, ErrorReports errors)
            throws IOException {
        if (compared.isOfWholeDays()) {
            return over(history, days, errors);
        }
        if (this == REQUESTS) {
            return BigDecimal.valueOf(compared.lines(days));
        }
        Long count = this == ERRORS ? errors.inHours(history, days.iterator().next(), compared) : null;
        return count == null ? null : BigDecimal.valueOf(count);
    }

    private static @Nullable BigDecimal clients(History history, Collection<LocalDate> days) throws IOException {
        for (ShownReport report : history.reports()) {
            boolean hasAll = report.keyNames.isEmpty()
                    && days.stream().map(history::facts).allMatch(facts -> facts.hasAllLinesIn(report));
            for (int index = 0; hasAll && index < report.query.measures.size(); index++) {
                String measure = report.query.measures.get(index).toString();
                if (measure.equals("uniques:client") || measure.equals("distinct:client")) {
                    List<Row> all = history.tallies.rows(report.over(days).only(List.of("")), 1);
                    String value = all.isEmpty() ? null : all.get(0).measures.get(index);
                    return value == null ? null : new BigDecimal(value);
                }
            }
        }
        return null;
    }
}
