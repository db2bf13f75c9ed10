package logtally.mapper.pattern;

import java.util.List;
import logtally.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Keeps the lines that match every {@code -g} pattern and no {@code -v} pattern. One for each thread. */
public final class LineFilter {
    private final LineSearch[] wanted;

    /** One search serves all the {@code -v} patterns. */
    private final @Nullable LineSearch unwanted;

    private byte[] block = new byte[0];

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

    /** Starts on a block of whole lines, each ended by LF. */
    public void begin(byte[] bytes, int from, int to) {
        block = bytes;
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
        return accepts(from, to, true);
    }

    /** As {@link #accepts(int, int)}, for a CSV row, whose quoted cells may hold LFs. Patterns see the row as one text. */
    public boolean acceptsRow(int from, int to) {
        return accepts(from, to, Bytes.indexOf(block, from, to, '\n') == to);
    }

    private boolean accepts(int from, int to, boolean oneLine) {
        for (LineSearch search : wanted) {
            if (!search.matches(from, to, oneLine)) {
                return false;
            }
        }
        return unwanted == null || !unwanted.matches(from, to, oneLine);
    }

    /**
     * Given the start of a line not before the last one judged, returns a place from there to the block's end such
     * that every line that ends before it is refused.
     */
    public int nextCandidate(int from) {
        int candidate = from;
        for (LineSearch search : wanted) {
            candidate = Math.max(candidate, search.nextCandidate(from));
        }
        return candidate;
    }
}
