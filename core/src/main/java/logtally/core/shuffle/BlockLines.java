package logtally.core.shuffle;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a block. A job's shuffle carries {@link ShuffleLine}s in records of {@code query TAB period TAB bucket TAB
 * block}, since Hadoop spends far more on a record than a child does on a line. A block is some lines of that query and
 * period in byte order, each ended by a NUL, which no line holds. All lines of a key have the same bucket.
 */
public final class BlockLines implements LineCursor {
    /** The columns of a record that are its key. */
    public static final int KEY_FIELDS = 3;

    public static final int LINE_END = 0;

    /** Large enough to make the cost of a record vanish. A block ends with the line that reaches it. */
    public static final int FULL_BYTES = 128 << 10;

    private final byte[] bytes;
    private final int to;
    private final Span line = new Span();
    private int next;

    public BlockLines(Span block) {
        bytes = block.bytes;
        next = block.from;
        to = block.to;
    }

    /** Reads a copy of a range. */
    public static BlockLines ofCopy(byte[] bytes, int from, int to) {
        return new BlockLines(new ByteBuilder(to - from).append(bytes, from, to).into(new Span()));
    }

    @Override
    public @Nullable Span next() {
        if (next >= to) {
            return null;
        }
        line.set(bytes, next, Bytes.indexOf(bytes, next, to, LINE_END));
        next = line.to + 1;
        return line;
    }

    /** Those that are left, with their line ends. */
    public Span rest() {
        return new Span().set(bytes, next, to);
    }

    public Span first() {
        return new Span().set(bytes, next, Bytes.indexOf(bytes, next, to, LINE_END));
    }

    public Span last() {
        return new Span().set(bytes, Math.max(next, Bytes.lastIndexOf(bytes, next, to - 1, LINE_END) + 1), to - 1);
    }
}
