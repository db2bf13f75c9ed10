package logtally.web.page;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logtally.core.query.Period;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** The days that one page is about. */
public final class DateRange {
    /** Each kind of range but {@code SPAN} has a stored page. */
    public enum Kind {
        DAY,
        WEEK,
        MONTH,
        SPAN;

        /** The range of this kind that holds the day. Weeks start on Monday. */
        public DateRange of(LocalDate day) {
            LocalDate first = this == WEEK ? day.with(DayOfWeek.MONDAY) : this == MONTH ? day.withDayOfMonth(1) : day;
            int length = this == WEEK ? DAYS_A_WEEK : this == MONTH ? day.lengthOfMonth() : 1;
            int back = this == MONTH ? first.minusDays(1).lengthOfMonth() : length;
            return new DateRange(this, first, first.plusDays(length - 1L), back);
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final List<Kind> CALENDAR = List.of(Kind.DAY, Kind.WEEK, Kind.MONTH);
    static final int DAYS_A_WEEK = 7;

    public final Kind kind;
    public final LocalDate first;
    public final LocalDate last;
    /** How many days earlier the range lies that it is compared with. */
    public final int back;

    private DateRange(Kind kind, LocalDate first, LocalDate last, int back) {
        this.kind = kind;
        this.first = first;
        this.last = last;
        this.back = back;
    }

    public static DateRange span(LocalDate first, LocalDate last, int back) {
        return new DateRange(Kind.SPAN, first, last, back);
    }

    public long length() {
        return ChronoUnit.DAYS.between(first, last) + 1;
    }

    public List<LocalDate> daysIn(History history) {
        return new ArrayList<>(history.days().subSet(first, true, last, true));
    }

    /** The day that this one is compared with; null for the 30th after a February. */
    @Nullable
    LocalDate counterpartOf(LocalDate day) {
        LocalDate earlier = kind == Kind.MONTH ? day.minusMonths(1) : day.minusDays(back);
        return kind == Kind.MONTH && earlier.getDayOfMonth() != day.getDayOfMonth() ? null : earlier;
    }

    /** As {@code 2025-03-10}, {@code 2025-W11} or {@code 2025-03}. */
    public String label() {
        if (kind == Kind.SPAN) {
            return first.equals(last) ? first.toString() : first + "_" + last;
        }
        Period period = kind == Kind.DAY ? Period.DAY : kind == Kind.WEEK ? Period.WEEK : Period.MONTH;
        return period.label((int) first.toEpochDay());
    }

    public String file() {
        return label() + ".html";
    }

    public String title() {
        switch (kind) {
            case DAY:
                return Dates.full(first);
            case MONTH:
                return Dates.month(first);
            default:
                return (kind == Kind.WEEK ? shortTitle() + ": " : "") + Dates.between(first, last);
        }
    }

    public String shortTitle() {
        switch (kind) {
            case DAY:
                return Dates.withWeekday(first);
            case WEEK:
                return "Week " + first.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            default:
                return kind == Kind.MONTH ? Dates.shortMonth(first) : title();
        }
    }

    /** What it is compared with, as {@code week before}. */
    String against() {
        return kind == Kind.SPAN ? Numbers.counted(back, "day") + " earlier" : kind.word() + " before";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DateRange && label().equals(((DateRange) other).label());
    }

    @Override
    public int hashCode() {
        return label().hashCode();
    }
}
