package logtally.web.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The hours of a day as a row of cells, darker where there were more lines. */
final class HourStrip {
    private static final double FAINTEST = 0.12;
    /** An hour is named as the peak only if it has at least one part in this many of the lines. */
    private static final int PEAK_PARTS = 3;

    final List<Cell> cells = new ArrayList<>();
    /** As {@code 61 of 77 at 14:00–15:00}. */
    final String text;

    HourStrip(long[] hours) {
        this(hours, Arrays.stream(hours).max().orElse(0));
    }

    HourStrip(long[] hours, long darkest) {
        int peak = 0;
        long total = 0;
        for (int hour = 0; hour < hours.length; hour++) {
            peak = hours[hour] > hours[peak] ? hour : peak;
            total += hours[hour];
            if (hours[hour] > 0) {
                cells.add(new Cell(hour, hours[hour], darkest));
            }
        }
        String when = " at " + Dates.hour(peak);
        if (hours[peak] == total) {
            text = total == 0 ? "" : (total == 1 ? "once" : "all") + when;
        } else if (PEAK_PARTS * hours[peak] >= total) {
            text = Numbers.grouped(hours[peak]) + " of " + Numbers.grouped(total) + when;
        } else {
            text = "in " + cells.size() + " hours, most" + when;
        }
    }

    static final class Cell {
        final int hour;
        final String opacity;
        final String name;
        final String count;

        Cell(int hour, long count, long darkest) {
            this.hour = hour;
            this.count = Numbers.grouped(count);
            opacity = BigDecimal.valueOf(Math.round(100 * (FAINTEST + (1 - FAINTEST) * count / darkest)), 2)
                    .toPlainString();
            name = Dates.hour(hour);
        }
    }
}
