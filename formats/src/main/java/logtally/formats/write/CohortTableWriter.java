package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import logtally.core.result.Row;
import org.jspecify.annotations.Nullable;

/** The retention triangle: a row for each cohort, and a column for each number of periods since its first. */
final class CohortTableWriter extends AlignedWriter {
    private final List<String> header = new ArrayList<>(List.of("cohort", "size"));
    private final List<String> cells = new ArrayList<>();
    private final List<List<String>> buffered = new ArrayList<>();
    private long bufferedBytes;
    private int @Nullable [] widths;
    private long size;

    CohortTableWriter(OutputStream out) {
        super(out);
    }

    @Override
    boolean holdsText(int column) {
        return column == 0;
    }

    /** A cohort's rows begin with that of its own period. */
    @Override
    public void row(Row row) throws IOException {
        if (Arrays.equals(row.key.get(0), row.key.get(1))) {
            endCohort();
            size = row.count;
            Collections.addAll(cells, textOf(row.key.get(0)), Long.toString(size));
            return;
        }
        if (cells.size() == header.size()) {
            header.add("+" + (cells.size() - 1));
        }
        cells.add(row.count + " (" + percent(row.count) + "%)");
    }

    /** Shows {@code <1} and {@code >99} where rounding would wrongly give 0 or 100. */
    private String percent(long count) {
        long rounded = Math.round(100.0 * count / size);
        if (rounded == 0 && count > 0) {
            return "<1";
        }
        return rounded == 100 && count < size ? ">99" : Long.toString(rounded);
    }

    private void endCohort() throws IOException {
        if (widths != null) {
            write(cells, widths);
        } else if (!cells.isEmpty()) {
            buffered.add(List.copyOf(cells));
            cells.forEach(cell -> bufferedBytes += cell.length());
            if (bufferedBytes > BYTES_MEASURED) {
                writeBuffered();
            }
        }
        cells.clear();
    }

    private void writeBuffered() throws IOException {
        widths = new int[header.size()];
        writeTop(header, buffered, widths);
        buffered.clear();
    }

    @Override
    public void finish() throws IOException {
        endCohort();
        if (!buffered.isEmpty()) {
            writeBuffered();
        } else if (widths == null) {
            line.append("no values were counted");
            endLine();
        }
        super.finish();
    }
}
