package logtally.core.shuffle;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/** Merges cursors whose lines are in byte order into one, with a tournament that costs log2(n) comparisons a line. */
public final class MergedLines implements LineCursor {
    private static final int NOBODY = -1;

    private final LineCursor[] cursors;
    private final @Nullable Span[] heads;

    // The start of each head, as numbers in its order. They decide most matches between keys with tags.
    private final long[] firstWords;
    private final long[] secondWords;
    /** Node 0 holds the winner; node i the loser of its match. Cursor c plays first at node (c + n) / 2. */
    private final int[] nodes;

    private MergedLines(List<? extends LineCursor> sorted) {
        cursors = sorted.toArray(new LineCursor[0]);
        heads = new Span[cursors.length];
        firstWords = new long[cursors.length];
        secondWords = new long[cursors.length];
        nodes = new int[cursors.length];
        Arrays.fill(nodes, NOBODY);
    }

    public static LineCursor of(List<? extends LineCursor> sorted) {
        if (sorted.isEmpty()) {
            return () -> null;
        }
        return sorted.size() == 1 ? sorted.get(0) : new MergedLines(sorted);
    }

    @Override
    public @Nullable Span next() throws IOException {
        if (nodes[0] == NOBODY) {
            for (int cursor = 0; cursor < cursors.length; cursor++) {
                advance(cursor);
            }
        } else if (heads[nodes[0]] != null) {
            advance(nodes[0]);
        }
        return heads[nodes[0]];
    }

    private void advance(int cursor) throws IOException {
        Span head = cursors[cursor].next();
        heads[cursor] = head;
        firstWords[cursor] = wordOf(head, 0);
        secondWords[cursor] = wordOf(head, Long.BYTES);
        int winner = cursor;
        for (int node = (cursor + cursors.length) / 2; node > 0; node /= 2) {
            int waiting = nodes[node];
            if (waiting == NOBODY) {
                nodes[node] = winner;
                return;
            }
            int swap = (waiting ^ winner) & (wins(waiting, winner) ? -1 : 0); // Who wins cannot be guessed.
            nodes[node] = waiting ^ swap;
            winner ^= swap;
        }
        nodes[0] = winner;
    }

    private static long wordOf(@Nullable Span line, int offset) {
        if (line == null) {
            return Long.MAX_VALUE;
        }
        long word = Bytes.word(line.bytes, line.from + offset);
        return Bytes.sortable(Bytes.upToBytes(word, line.length() - offset));
    }

    private boolean wins(int left, int right) {
        long[] words = firstWords[left] != firstWords[right] ? firstWords : secondWords;
        return words[left] != words[right] ? words[left] < words[right] : comesBefore(heads[left], heads[right]);
    }

    private static boolean comesBefore(@Nullable Span left, @Nullable Span right) {
        return left != null && (right == null || Span.compare(left, right) < 0);
    }

    @Override
    public void close() throws IOException {
        IOException first = null;
        for (LineCursor cursor : cursors) {
            try {
                cursor.close();
            } catch (IOException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
