package logtally.web.page;

import java.time.LocalDate;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.History;

/** A range's {@link ComparedSpan} with an earlier one, and the words for it. */
final class ShownComparison {
    final ComparedSpan compared;
    /** As {@code day before}. */
    final String against;
    /** Whether some of the range's lines are not compared, so that a change needs both of its own numbers. */
    final boolean partial;
    /** All lines, against all earlier ones. */
    final Trend lines;

    private final History history;
    private final DateRange range;

    ShownComparison(History history, DateRange range) {
        this(history, range, range.against());
    }

    private ShownComparison(History history, DateRange range, String against) {
        this.history = history;
        this.range = range;
        this.against = against;
        compared = new ComparedSpan(history, range.first, range.last, range.back);
        lines = new Trend(compared.lines(compared.days), compared.lines(compared.earlierDays()), 1);
        partial = compared.exists()
                && !(compared.isOfWholeDays()
                        && compared.days.size() == range.daysIn(history).size());
    }

    static ShownComparison withWeekBefore(History history, LocalDate day) {
        return new ShownComparison(history, DateRange.span(day, day, DateRange.DAYS_A_WEEK), "week before");
    }

    /** The numbers to show beside a change. Unless it is partial, the later one is on the page already. */
    String numbers(String before, String now) {
        return partial ? before + " → " + now : before;
    }

    /** As {@code 10 Mar – 12 Mar 2025 against 3 Mar – 5 Mar 2025}, with the hours if they are not all. */
    String what() {
        return Dates.list(compared.days) + " against " + Dates.list(compared.earlierDays())
                + (compared.isOfWholeDays() ? "" : ", " + Dates.stretches(compared.hours) + " of each");
    }

    /** Says what was compared, or why nothing was. Empty where the page's title says it all. */
    String note() {
        String lead = "Against " + (against.endsWith("before") ? "the " : "") + against + ": ";
        if (!compared.exists()) {
            return lead + "no change is shown, since " + whyNone() + ".";
        }
        if (partial) {
            return "* " + lead + what() + ". The rest is still running, or is not in the logs of both.";
        }
        return range.kind == DateRange.Kind.MONTH || compared.days.size() < range.length() ? lead + what() + "." : "";
    }

    String whyNone() {
        LocalDate first = compared.earlier(range.first);
        LocalDate last = range.kind == DateRange.Kind.MONTH ? range.first.minusDays(1) : compared.earlier(range.last);
        return history.days().subSet(first, true, last, true).isEmpty()
                ? "there are no lines of " + Dates.between(first, last)
                : "no finished hour is in the logs of both";
    }
}
