package logtally.core.input;

import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** What the reader knows once a slice has been read. */
public final class SliceEnd {
    /** In the {@link #damage} of an archive that ends too soon, as one does while it is being written. */
    public static final String CUT_SHORT = "is cut short";

    /** The offset in the content just after the slice's last line. */
    public final long offset;
    /** Bytes taken from storage, before unpacking. Only this tells the size of a pipe. */
    public final long storedBytes;
    /** Why {@code --salvage} stopped early, or null if all was read. */
    public final @Nullable String damage;

    /** Of the slice's range of content, if {@link Reading#checksums} asks for them. */
    public final @Nullable Checksums checksums;

    /** Whether the lines were made from records, as of a JSON document, and so are not those that an editor shows. */
    public final boolean ofRecords;
    /** The rows of a table that were not read, since no query would count them. */
    public long passedOver;

    /** If an exported JSON document says that it lacks records, what it says; otherwise null. */
    public final @Nullable String gap;

    public SliceEnd(long offset, long storedBytes, @Nullable String damage, @Nullable Checksums checksums) {
        this(offset, storedBytes, damage, checksums, false, null);
    }

    public SliceEnd(
            long offset,
            long storedBytes,
            @Nullable String damage,
            @Nullable Checksums checksums,
            boolean ofRecords,
            @Nullable String gap) {
        this.ofRecords = ofRecords;
        this.gap = gap;
        this.checksums = checksums;
        this.offset = offset;
        this.storedBytes = storedBytes;
        this.damage = damage;
    }

    /** The word for what line numbers count, in a message. */
    public String unit() {
        return ofRecords ? "record" : "line";
    }

    public void write(Wire.Writer out) {
        out.number(offset).number(storedBytes).optionalText(damage).flag(checksums != null);
        if (checksums != null) {
            checksums.write(out);
        }
        out.flag(ofRecords).optionalText(gap).number(passedOver);
    }

    public static SliceEnd read(Wire.Reader in) {
        SliceEnd end = new SliceEnd(
                in.number(),
                in.number(),
                in.optionalText(),
                in.flag() ? Checksums.read(in) : null,
                in.flag(),
                in.optionalText());
        end.passedOver = in.number();
        return end;
    }
}
