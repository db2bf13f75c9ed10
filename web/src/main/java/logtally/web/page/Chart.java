package logtally.web.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column chart. Every position is a percentage of the drawing, so that it stretches to any screen while its labels
 * keep their size.
 */
final class Chart {
    private static final int MAX_GRID_STEPS = 4;
    private static final int[] ROUND_STEPS = {1, 2, 5};
    /** The part of its slot that a column fills. */
    private static final double FILL = 0.74;
    /** Fractions of a second and of a rate still get grid lines. */
    private static final int FINEST_POWER = -6;

    final String title;
    /** Names what the dashes stand for; empty if there are none. */
    final String reference;

    final List<String> filters = new ArrayList<>();
    final String slotWidth;
    final String columnWidth;
    final List<Mark> gridLines = new ArrayList<>();
    final List<Mark> labels = new ArrayList<>();
    final List<Column> columns = new ArrayList<>();

    /** The chart in words. */
    String summary;
    /** A CSS class. */
    String tone = "";
    /** Whether its values can be opened as a list. Not where the page has a table of them. */
    boolean listed = true;

    boolean drawn = true;

    private final double peak;
    private final double total;

    /** There is at least one slot. */
    Chart(String title, Unit unit, List<Slot> slots, String reference) {
        this.title = title;
        this.reference = slots.stream().anyMatch(slot -> slot.reference != null) ? reference : "";
        Slot highest = slots.get(0);
        double reach = 0;
        for (Slot slot : slots) {
            highest = height(slot.value) > height(highest.value) ? slot : highest;
            reach = Math.max(reach, Math.max(height(slot.value), height(slot.reference)));
        }
        peak = height(highest.value);
        total = slots.stream().mapToDouble(slot -> height(slot.value)).sum();
        summary = highest.value == null ? "" : "Peak: " + unit.write(highest.value) + " (" + highest.name + ")";
        double top = drawGrid(unit, reach);
        double width = 1.0 / slots.size();
        slotWidth = Numbers.length(width);
        columnWidth = Numbers.length(FILL * width);
        for (int index = 0; index < slots.size(); index++) {
            Slot slot = slots.get(index);
            if (slot.label != null) {
                labels.add(new Mark((index + 0.5) * width, slot.label));
            }
            if (slot.value != null || slot.reference != null) {
                columns.add(new Column(slot, unit, index * width, width, top));
            }
        }
    }

    /** For a chart of counts: also shows the peak's share of their total. */
    Chart withTotal() {
        if (total > 0) {
            summary += ", " + Numbers.share(peak / total) + " of " + Numbers.grouped(Math.round(total));
        }
        return this;
    }

    /** With nothing to draw, the chart is just these words. */
    void ifEmpty(String words) {
        drawn = total > 0;
        summary = drawn ? summary : words;
    }

    /** Returns the value at the top of the drawing. */
    private double drawGrid(Unit unit, double highest) {
        boolean isFine = (unit == Unit.SECONDS || unit == Unit.RATE) && highest > 0;
        BigDecimal step = roundStep(highest / MAX_GRID_STEPS, isFine ? FINEST_POWER : 0);
        int steps = Math.max(1, (int) Math.ceil(highest / step.doubleValue()));
        for (int line = 0; line <= steps; line++) {
            String text = line == 0 ? "0" : unit.writeShort(step.multiply(BigDecimal.valueOf(line)));
            gridLines.add(new Mark(1 - (double) line / steps, text));
        }
        return steps * step.doubleValue();
    }

    /** The first of 1, 2, 5, 10, 20... times ten to {@code leastPower} that is large enough. */
    private static BigDecimal roundStep(double atLeast, int leastPower) {
        for (int power = leastPower; ; power++) {
            for (int digit : ROUND_STEPS) {
                BigDecimal step = BigDecimal.valueOf(digit, -power);
                if (step.doubleValue() >= atLeast) {
                    return step;
                }
            }
        }
    }

    static double height(@Nullable BigDecimal value) {
        return value == null ? 0 : Math.max(0, Math.min(value.doubleValue(), Float.MAX_VALUE));
    }

    /** One place on the horizontal axis. */
    static final class Slot {
        final String name;
        /** Null where nothing is known. */
        final @Nullable BigDecimal value;
        /** An earlier value, drawn as a dash across the column. */
        @Nullable
        BigDecimal reference;
        /** Written under the axis. */
        @Nullable
        String label;
        /** Where the column leads, or empty. */
        String href = "";

        Slot(String name, @Nullable BigDecimal value) {
            this.name = name;
            this.value = value;
        }
    }

    /** A text at a place along one axis. */
    static final class Mark {
        final String at;
        final String text;

        Mark(double at, String text) {
            this.at = Numbers.length(at);
            this.text = text;
        }
    }

    static final class Column {
        /** The least height of a column, so that a small value does not look like 0. */
        private static final double LOWEST = 0.012;

        final String name;
        final String value;
        final String href;
        final String slotLeft;
        final String left;
        final String top;
        final String height;
        /** Both empty without an earlier value. */
        final String earlier;

        final String earlierTop;

        Column(Slot slot, Unit unit, double start, double width, double reach) {
            double drawn = height(slot.value) > 0 ? Math.max(LOWEST, height(slot.value) / reach) : 0;
            name = slot.name;
            value = slot.value == null ? "–" : unit.write(slot.value);
            href = slot.href;
            slotLeft = Numbers.length(start);
            left = Numbers.length(start + (1 - FILL) * width / 2);
            top = Numbers.length(1 - drawn);
            height = Numbers.length(drawn);
            earlier = slot.reference == null ? "" : unit.write(slot.reference);
            earlierTop = slot.reference == null ? "" : Numbers.length(1 - height(slot.reference) / reach);
        }
    }
}
