package logtally.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import org.junit.jupiter.api.Test;

class PeriodTest {
    @Test
    void agreesWithJavaTime() {
        for (int day = -800; day < 25_000; day++) {
            LocalDate date = LocalDate.ofEpochDay(day);
            check(Period.DAY, day, date, date.toString());
            check(
                    Period.WEEK,
                    day,
                    date.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY)),
                    DateTimeFormatter.ISO_WEEK_DATE.format(date).substring(0, 8));
            check(
                    Period.MONTH,
                    day,
                    date.withDayOfMonth(1),
                    YearMonth.from(date).toString());
            check(Period.ALL, day, LocalDate.EPOCH, "all");
        }
    }

    private static void check(Period period, int day, LocalDate start, String label) {
        assertThat((long) period.startOf(day)).isEqualTo(start.toEpochDay());
        assertThat(period.label(period.startOf(day))).isEqualTo(label);
    }
}
