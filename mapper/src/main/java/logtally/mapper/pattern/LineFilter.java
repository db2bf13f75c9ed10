package logtally.mapper.pattern;

import java.util.ArrayList;
import java.util.List;

/** Keeps the lines that match every {@code -g} pattern and no {@code -v} pattern. One for each thread. */
public final class LineFilter {
    private final List<ByteMatcher> matchers = new ArrayList<>();
    private final int wanted;
    private byte[] block = new byte[0];

    public LineFilter(List<BytePattern> greps, List<BytePattern> vgreps) {
        wanted = greps.size();
        for (BytePattern pattern : greps) {
            matchers.add(pattern.matcher());
        }
        for (BytePattern pattern : vgreps) {
            matchers.add(pattern.matcher());
        }
    }

    /** Starts on a block of whole lines, each ended by LF. */
    public void begin(byte[] bytes, int from, int to) {
        block = bytes;
    }

    /** Judges a line of the block, without its line end. Lines come in ascending order; some may be left out. */
    public boolean accepts(int from, int to) {
        for (int i = 0; i < matchers.size(); i++) {
            if (matchers.get(i).test(block, from, to) != (i < wanted)) {
                return false;
            }
        }
        return true;
    }

    /** Given the start of a line, returns a place such that every line that ends before it is refused. */
    public int nextCandidate(int from) {
        return from;
    }
}
