package logtally.core.input;

import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** What the reader knows once a slice has been read. */
public final class SliceEnd {
    /** The offset in the content just after the slice's last line. */
    public final long offset;
    /** Bytes taken from storage, before unpacking. Only this tells the size of a pipe. */
    public final long storedBytes;
    /** Why {@code --salvage} stopped early, or null if all was read. */
    public final @Nullable String damage;

    public SliceEnd(long offset, long storedBytes, @Nullable String damage) {
        this.offset = offset;
        this.storedBytes = storedBytes;
        this.damage = damage;
    }

    public void write(Wire.Writer out) {
        out.number(offset).number(storedBytes).optionalText(damage);
    }

    public static SliceEnd read(Wire.Reader in) {
        return new SliceEnd(in.number(), in.number(), in.optionalText());
    }
}
