package logtally.pattern;

import java.util.List;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Keeps the lines that match every {@code -g} pattern and no {@code -v} pattern. One for each thread. */
public final class LineFilter {
    private final LineSearch[] wanted;

    /** One search serves all the {@code -v} patterns. */
    private final @Nullable LineSearch unwanted;

    private byte[] block = new byte[0];
    private boolean severalLines;

    public LineFilter(List<BytePattern> greps, List<BytePattern> vgreps) {
        wanted = new LineSearch[greps.size()];
        for (int i = 0; i < wanted.length; i++) {
            wanted[i] = new LineSearch(greps.get(i).program(), Dfa.DEFAULT_MEMORY);
        }
        unwanted = vgreps.isEmpty() ? null : new LineSearch(anyOf(vgreps), Dfa.DEFAULT_MEMORY);
    }

    private static Program anyOf(List<BytePattern> patterns) {
        int half = patterns.size() / 2;
        return half == 0
                ? patterns.get(0).program()
                : new Program(anyOf(patterns.subList(0, half)), anyOf(patterns.subList(half, patterns.size())));
    }

    /** Starts on a block of whole lines, each ended by LF. A record of several lines is seen as one text. */
    public void begin(byte[] bytes, int from, int to, boolean mayHaveSeveralLines) {
        block = bytes;
        severalLines = mayHaveSeveralLines;
        for (LineSearch search : wanted) {
            search.begin(bytes, from, to);
        }
        if (unwanted != null) {
            unwanted.begin(bytes, from, to);
        }
    }

    /**
     * Judges a line of the block, without its LF and one CR before that, and without any NULs or byte-order marks at
     * its start. Lines come in ascending order; some may be left out.
     */
    public boolean accepts(int from, int to) {
        boolean oneLine = !severalLines || Bytes.indexOf(block, from, to, '\n') == to;
        for (LineSearch search : wanted) {
            if (!(oneLine ? search.matchesLine(from, to) : search.matches(block, from, to))) {
                return false;
            }
        }
        return unwanted == null || !(oneLine ? unwanted.matchesLine(from, to) : unwanted.matches(block, from, to));
    }

    /** Narrows the selection to the records that it {@link #accepts}. */
    public void select(Column records, Selection rows) {
        block = records.batch.bytes(); // The same lines, and after them any records that were gathered.
        severalLines = records.batch.mayHaveSeveralLines;
        int kept = 0;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            rows.rows[kept] = row;
            kept += accepts(records.from[row], records.to[row]) ? 1 : 0;
        }
        rows.size = kept;
    }
}
