package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntPredicate;
import logtally.core.result.Row;

/** A small table in the style of the results. Its cells must be escaped for a terminal already. */
public final class PlainTable extends AlignedWriter {
    private final IntPredicate holdsText;

    private PlainTable(IntPredicate holdsText, OutputStream out) {
        super(out);
        this.holdsText = holdsText;
    }

    /** Columns of text stand to the left, and the others to the right. */
    public static void write(List<String> header, List<List<String>> rows, IntPredicate holdsText, OutputStream out)
            throws IOException {
        PlainTable table = new PlainTable(holdsText, out);
        table.writeTop(header, rows, new int[header.size()]);
        table.finish();
    }

    /**
     * A percentage with one decimal. It shows {@code <0.1%} and {@code >99.9%} where rounding would wrongly give 0 or
     * 100.
     */
    public static String share(long count, long all) {
        long tenths = all == 0 ? 0 : Math.round(1000.0 * count / all);
        if (tenths == 0 && count > 0) {
            return "<0.1%";
        }
        return tenths == 1000 && count < all ? ">99.9%" : tenths / 10 + "." + tenths % 10 + "%";
    }

    @Override
    boolean holdsText(int column) {
        return holdsText.test(column);
    }

    @Override
    public void row(Row row) {
        throw new UnsupportedOperationException("its rows are cells");
    }
}
