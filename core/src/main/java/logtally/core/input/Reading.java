package logtally.core.input;

import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** How the bytes of every input become lines. */
public final class Reading {
    public static final int DEFAULT_MAX_LINE = 16 << 20;
    public static final Reading DEFAULT = new Reading(null, DEFAULT_MAX_LINE, false);

    /** The charset of {@code --encoding}, or null to take bytes as they are. */
    public final @Nullable String encoding;
    /** The longest line that is read, in bytes, without its line end. */
    public final int maxLine;

    public final boolean salvage;

    /** Whether each slice's end tells the {@link Checksums} of what was read, by which a log can be known again. */
    public final boolean checksums;

    public Reading(@Nullable String encoding, int maxLine, boolean salvage) {
        this(encoding, maxLine, salvage, false);
    }

    public Reading(@Nullable String encoding, int maxLine, boolean salvage, boolean checksums) {
        this.checksums = checksums;
        this.encoding = encoding;
        this.maxLine = maxLine;
        this.salvage = salvage;
    }

    public void write(Wire.Writer out) {
        out.optionalText(encoding).number(maxLine).flag(salvage).flag(checksums);
    }

    public static Reading read(Wire.Reader in) {
        return new Reading(in.optionalText(), in.integer(), in.flag(), in.flag());
    }
}
