package logtally.formats.codec;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.SliceEnd;
import org.jspecify.annotations.Nullable;

/** The records of a file that is not made of lines, as lines. At damage it simply ends, as an archive does. */
public abstract class RecordInput extends ChunkInput {
    /** About how much is converted at a time. */
    protected static final int STEP = 32 << 10;

    private final String kind;

    /** Why the bytes ended early, or null. */
    @Nullable
    public String damage;

    /** {@code kind} names the file in a message, as in "the JSON". */
    protected RecordInput(String kind, Closeable underlying) {
        super(underlying);
        this.kind = kind;
    }

    /** Appends some more, which need not end with a line; false at the end. Damage is an {@link IOException}. */
    protected abstract boolean convert(ByteBuilder into) throws IOException;

    /** Whether messages should number records, and not lines. */
    public boolean holdsRecords() {
        return true;
    }

    @Override
    protected final boolean nextChunk(ByteBuilder into) {
        try {
            return convert(into);
        } catch (EOFException e) {
            damage = kind + " " + SliceEnd.CUT_SHORT;
        } catch (IOException e) {
            damage = kind + " is damaged (" + e.getMessage() + ")";
        }
        return false;
    }
}
