package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** One table for a result that ranks no keys: a timeline, counts by period or group, or the overlaps of sets. */
final class FlatTableWriter extends AlignedWriter {
    private static final int BAR_CELLS = 30;

    private final Columns columns;
    private final List<String> header = new ArrayList<>();
    /** The names of a row come first. */
    private final int countColumn;

    private final boolean hasBars;
    private final List<List<String>> buffered = new ArrayList<>();
    private long bufferedBytes;
    /** Null while rows are held. */
    private int @Nullable [] widths;
    /** The count of a full bar. */
    private long highest;

    FlatTableWriter(Columns columns, OutputStream out) {
        super(out);
        this.columns = columns;
        if (columns.period != null) {
            header.add(columns.period);
        }
        header.addAll(columns.groups);
        header.addAll(columns.keys);
        countColumn = header.size();
        header.add(columns.count);
        header.addAll(columns.measures);
        hasBars = columns.ranked && countColumn > 0;
        if (hasBars) {
            header.add("");
        }
        header.replaceAll(Printable::of);
    }

    @Override
    public void expect(long groups, long mostLines) {
        highest = mostLines;
    }

    @Override
    boolean holdsText(int column) {
        return column < countColumn || (hasBars && column == header.size() - 1);
    }

    @Override
    public void row(Row row) throws IOException {
        List<String> cells = cells(row);
        if (widths != null) {
            write(withBar(cells), widths);
            return;
        }
        buffered.add(cells);
        highest = Math.max(highest, row.count);
        cells.forEach(cell -> bufferedBytes += cell.length());
        if (buffered.size() == ROWS_MEASURED || bufferedBytes > BYTES_MEASURED) {
            writeBuffered();
        }
    }

    private List<String> cells(Row row) {
        List<String> cells = new ArrayList<>(header.size());
        if (columns.period != null) {
            cells.add(group.period);
        }
        for (byte[] name : columns.ranked ? group.values : row.key) {
            cells.add(textOf(name));
        }
        cells.add(Long.toString(row.count));
        for (int measure = 0; measure < row.measures.size(); measure++) {
            cells.add(columns.shown(row, measure));
        }
        return cells;
    }

    private List<String> withBar(List<String> cells) {
        if (hasBars) {
            cells.add(bar(Long.parseLong(cells.get(countColumn)), highest, BAR_CELLS));
        }
        return cells;
    }

    private void writeBuffered() throws IOException {
        widths = new int[header.size()];
        widths[countColumn] = Long.toString(highest).length();
        buffered.forEach(this::withBar);
        writeTop(header, buffered, widths);
        buffered.clear();
    }

    @Override
    public void finish() throws IOException {
        if (!buffered.isEmpty()) {
            writeBuffered();
        } else if (widths == null) {
            line.append(columns.ranked ? NO_LINES : "no pair of sets");
            endLine();
        }
        super.finish();
    }
}
