package logtally.report.page;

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
    private static final double FILL = 0.78;

    final String title;
    /** The chart in words, for those who cannot see it. */
    final String summary;

    final String columnWidth;
    final List<Mark> gridLines = new ArrayList<>();
    final List<Mark> labels = new ArrayList<>();
    final List<Column> columns = new ArrayList<>();
    final List<Column> references = new ArrayList<>();

    /** There is at least one slot. */
    Chart(String title, Unit unit, List<Slot> slots) {
        this.title = title;
        Slot peak = slots.get(0);
        double highest = 0;
        for (Slot slot : slots) {
            peak = height(slot.value) > height(peak.value) ? slot : peak;
            highest = Math.max(highest, Math.max(height(slot.value), height(slot.reference)));
        }
        summary = peak.value == null ? "" : "Peak: " + unit.write(peak.value) + " (" + peak.name + ")";
        double top = drawGrid(unit, highest);
        double width = 1.0 / slots.size();
        columnWidth = Numbers.length(FILL * width);
        for (int index = 0; index < slots.size(); index++) {
            Slot slot = slots.get(index);
            double middle = (index + 0.5) * width;
            double left = middle - FILL * width / 2;
            if (slot.label != null) {
                labels.add(new Mark(middle, slot.label));
            }
            if (slot.value != null) {
                columns.add(new Column(left, height(slot.value) / top, slot.name + ": " + unit.write(slot.value)));
            }
            if (slot.reference != null) {
                references.add(new Column(left, height(slot.reference) / top, unit.write(slot.reference)));
            }
        }
    }

    /** Returns the value at the top of the drawing. */
    private double drawGrid(Unit unit, double highest) {
        BigDecimal step = roundStep(highest / MAX_GRID_STEPS);
        int steps = Math.max(1, (int) Math.ceil(highest / step.doubleValue()));
        for (int line = 0; line <= steps; line++) {
            String text = line == 0 ? "0" : unit.writeShort(step.multiply(BigDecimal.valueOf(line)));
            gridLines.add(new Mark(1 - (double) line / steps, text));
        }
        return steps * step.doubleValue();
    }

    /** The first of 1, 2, 5, 10, 20... that is large enough. */
    private static BigDecimal roundStep(double atLeast) {
        for (int power = 0; ; power++) {
            for (int digit : ROUND_STEPS) {
                BigDecimal step = BigDecimal.valueOf(digit, -power);
                if (step.doubleValue() >= atLeast) {
                    return step;
                }
            }
        }
    }

    private static double height(@Nullable BigDecimal value) {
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
        /** Keeps a few lines apart from none. */
        private static final double LOWEST = 0.01;

        final String left;
        final String top;
        final String height;
        final String text;

        Column(double left, double height, String text) {
            double drawn = height > 0 ? Math.max(LOWEST, height) : 0;
            this.left = Numbers.length(left);
            this.top = Numbers.length(1 - drawn);
            this.height = Numbers.length(drawn);
            this.text = text;
        }
    }
}
