package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import logtally.core.Printable;

/** What the tables for people share: cells in columns, rules and bars. */
abstract class AlignedWriter extends LineWriter {
    /** The first rows decide the widths, and the rest are streamed. */
    static final int ROWS_MEASURED = 1000;

    static final int BYTES_MEASURED = 1 << 20;
    static final String NO_LINES = "no lines were counted";

    /** A longer text does not widen its column; it pushes the rest of its own row along. */
    private static final int WIDEST_TEXT = 48;

    private static final String EIGHTHS = "▏▎▍▌▋▊▉█";
    private static final int GAP = 2;

    AlignedWriter(OutputStream out) {
        super(out);
    }

    /** Texts and bars stand to the left, and numbers to the right. */
    abstract boolean holdsText(int column);

    static String textOf(byte[] value) {
        return value.length == 0 ? "\"\"" : Printable.of(Printable.decode(value, 0, value.length));
    }

    /** A bar of up to {@code cells} characters. Any count above 0 gets at least a sliver. */
    static String bar(long count, long highest, int cells) {
        if (count == 0) {
            return "";
        }
        int perCell = EIGHTHS.length();
        int eighths = (int) Math.max(1, Math.round(Math.min(1.0, (double) count / highest) * cells * perCell));
        return "█".repeat((eighths - 1) / perCell) + EIGHTHS.charAt((eighths - 1) % perCell);
    }

    final void widen(int[] needed, List<String> cells) {
        for (int column = 0; column < cells.size(); column++) {
            int width = DisplayWidth.of(cells.get(column));
            needed[column] = Math.max(needed[column], holdsText(column) ? Math.min(width, WIDEST_TEXT) : width);
        }
    }

    /** Widens the columns to fit, and writes the header, a rule and the rows. */
    final void writeTop(List<String> header, List<List<String>> rows, int[] widths) throws IOException {
        widen(widths, header);
        for (List<String> cells : rows) {
            widen(widths, cells);
        }
        write(header, widths);
        writeRule(widths);
        for (List<String> cells : rows) {
            write(cells, widths);
        }
    }

    final void writeRule(int[] widths) throws IOException {
        int width = -GAP;
        for (int columnWidth : widths) {
            width += columnWidth + GAP;
        }
        line.append("─".repeat(width));
        endLine();
    }

    /** No line ends in padding. */
    final void write(List<String> cells, int[] widths) throws IOException {
        int pendingSpaces = 0;
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            int padding = Math.max(0, widths[column] - DisplayWidth.of(cell));
            pendingSpaces += holdsText(column) ? 0 : padding;
            if (!cell.isEmpty()) {
                line.append(" ".repeat(pendingSpaces)).append(cell);
                pendingSpaces = 0;
            }
            pendingSpaces += GAP + (holdsText(column) ? padding : 0);
        }
        endLine();
    }
}
