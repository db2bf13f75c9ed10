package logtally.formats.hadoop;

import logtally.core.Failure;
import logtally.core.input.Block;
import logtally.core.input.Slice;
import logtally.core.input.SliceEnd;
import org.jspecify.annotations.Nullable;

/** One record of {@link SliceInputFormat}, reused for the next. Only the field that its kind names is good. */
public final class SliceRecord {
    /** A slice comes either as {@code UNREAD}, or as {@code START}, any number of {@code BLOCK}s and {@code END}. */
    public enum Kind {
        /** {@link #slice} is on the task's own disk, and the mapper is to read it. */
        UNREAD,
        /** {@link #slice} begins. */
        START,
        /** {@link #block} holds its next lines. */
        BLOCK,
        /** {@link #end} closes it. */
        END,
        /** Reading stopped at {@link #failure}. No record follows. */
        FAILURE
    }

    public Kind kind = Kind.END;
    public @Nullable Slice slice;
    public Block block = new Block();
    public @Nullable SliceEnd end;
    public @Nullable Failure failure;
}
