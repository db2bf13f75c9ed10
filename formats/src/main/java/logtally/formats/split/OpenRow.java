package logtally.formats.split;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;

/** Finds a CSV row whose quoted cell is still open at the end of a growing file. */
public final class OpenRow {
    private final Framing framing;
    private final int quoteSearch;

    public OpenRow(Framing framing, int maxLine) {
        this.framing = framing;
        quoteSearch = new RowEndFinder(framing).searchLimit(maxLine);
    }

    /** How many of the file's last bytes are needed: the longest row, to find where a row starts, and then another. */
    public long tellingBytes() {
        return Math.min(2L * quoteSearch, Integer.MAX_VALUE / 2);
    }

    /** Where it starts in the padded {@code bytes[0..to)}, or {@code to} if all rows are closed. */
    public int find(byte[] bytes, int to, boolean startsWithRow) throws IOException {
        int linesEnd = Bytes.lastIndexOf(bytes, 0, to, '\n') + 1;
        int start = startsWithRow
                ? 0
                : (int) new RowStartFinder(framing.separator(), quoteSearch)
                        .find(new ByteArrayInputStream(bytes, 0, to), 0);
        while (start < linesEnd) {
            int end = framing.endOfRow(bytes, start, to);
            if (end == to && to - start < quoteSearch) {
                bytes[to] = '\n'; // A last row may lack only its line end.
                return framing.endOfRow(bytes, start, to + 1) == to ? to : start;
            }
            // The reader gives up a quote that stays open for longer than a row may.
            start = 1 + (end < to ? end : Bytes.indexOf(bytes, start, to, '\n'));
        }
        return to;
    }
}
