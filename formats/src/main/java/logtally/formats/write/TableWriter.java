package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * A table for people, one for each period and group. The key comes last and is never cut, so a long one disturbs no
 * other row.
 */
final class TableWriter extends AlignedWriter {
    private static final int BAR_CELLS = 12;
    private static final int RANK_COLUMN = 0;
    private static final int COUNT_COLUMN = 1;
    private static final int BAR_COLUMN = 3;

    private final Columns columns;
    private final boolean approximate;
    private final List<String> header = new ArrayList<>(List.of("#", "count", "share", ""));
    private final int firstKeyColumn;

    private final List<Row> buffered = new ArrayList<>();
    private long bufferedBytes;
    /** Null while rows are held. */
    private int @Nullable [] widths;

    private boolean inPeriod;
    private long lines;
    private long keys;
    private long linesShown;
    private long keysShown;
    /** The count of a full bar. */
    private long highest;

    TableWriter(Columns columns, boolean approximate, OutputStream out) {
        super(out);
        this.approximate = approximate;
        this.columns = columns;
        header.addAll(columns.measures);
        firstKeyColumn = header.size();
        header.addAll(columns.keys);
        header.replaceAll(Printable::of);
    }

    @Override
    public void begin(RowGroup next) throws IOException {
        if (inPeriod) {
            endPeriod();
            endLine();
        }
        super.begin(next);
        inPeriod = true;
        lines = next.lines;
        keys = next.keys;
        linesShown = 0;
        keysShown = 0;
        highest = 1;
        widths = null;
        StringJoiner heading = new StringJoiner("  ");
        if (columns.period != null) {
            heading.add(next.period);
        }
        for (int index = 0; index < next.values.size(); index++) {
            heading.add(Printable.of(columns.groups.get(index)) + "=" + textOf(next.values.get(index)));
        }
        if (heading.length() > 0) {
            line.append(heading.toString());
            endLine();
        }
    }

    @Override
    public void row(Row row) throws IOException {
        linesShown += row.count;
        keysShown++;
        if (widths != null) {
            write(cells(row), widths);
            return;
        }
        buffered.add(row);
        highest = Math.max(highest, row.count);
        for (byte[] key : row.key) {
            bufferedBytes += key.length;
        }
        if (buffered.size() == ROWS_MEASURED || bufferedBytes > BYTES_MEASURED) {
            widths = writeBuffered(Math.max(keys, keysShown));
        }
    }

    @Override
    public void finish() throws IOException {
        endPeriod();
        super.finish();
    }

    private void endPeriod() throws IOException {
        if (lines == 0 && keys == 0 && keysShown == 0) {
            line.append(NO_LINES);
            endLine();
            return;
        }
        int[] columnWidths = widths == null ? writeBuffered(keysShown) : widths;
        if (firstKeyColumn == header.size() && keysShown > 0) {
            return;
        }
        if (keysShown > 0) {
            writeRule(columnWidths);
        }
        if (!approximate && keysShown < keys) {
            String others = plural(keys - keysShown, keysShown == 0 ? "key" : "other key");
            write(totals(lines - linesShown, others), columnWidths);
        }
        String earlier = columns.compared ? ", " + group.earlierLines + " earlier" : "";
        write(totals(lines, (lines == 1 ? "line in all" : "lines in all") + earlier), columnWidths);
    }

    private static String plural(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Writes the header and the rows held so far, and returns the widths that they need. */
    private int[] writeBuffered(long lastRank) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        for (Row row : buffered) {
            rows.add(cells(row));
        }
        buffered.clear();
        bufferedBytes = 0;
        int[] needed = new int[header.size()];
        needed[RANK_COLUMN] = Long.toString(lastRank).length();
        needed[COUNT_COLUMN] = Long.toString(lines).length();
        widen(needed, totals(lines, "").subList(0, BAR_COLUMN));
        writeTop(header, rows, needed);
        return needed;
    }

    @Override
    boolean holdsText(int column) {
        return column == BAR_COLUMN || column >= firstKeyColumn;
    }

    private List<String> cells(Row row) {
        List<String> cells = new ArrayList<>(header.size());
        Collections.addAll(cells, Long.toString(row.rank), Long.toString(row.count), share(row.count));
        cells.add(bar(row.count, highest, BAR_CELLS));
        for (int measure = 0; measure < row.measures.size(); measure++) {
            cells.add(columns.shown(row, measure));
        }
        for (byte[] key : row.key) {
            cells.add(textOf(key));
        }
        return cells;
    }

    /** The caption stands where the bar would. */
    private List<String> totals(long count, String caption) {
        return List.of("", Long.toString(count), share(count), caption);
    }

    private String share(long count) {
        return PlainTable.share(count, lines);
    }
}
