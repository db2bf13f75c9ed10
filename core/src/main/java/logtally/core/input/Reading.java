package logtally.core.input;

import java.util.List;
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

    /** The fields that are asked of a JSON document's records; null if a document is to be read as the lines it has. */
    public final @Nullable List<String> jsonFields;

    public Reading(@Nullable String encoding, int maxLine, boolean salvage) {
        this(encoding, maxLine, salvage, false);
    }

    public Reading(@Nullable String encoding, int maxLine, boolean salvage, boolean checksums) {
        this(encoding, maxLine, salvage, checksums, null);
    }

    private Reading(
            @Nullable String encoding,
            int maxLine,
            boolean salvage,
            boolean checksums,
            @Nullable List<String> jsonFields) {
        this.jsonFields = jsonFields;
        this.checksums = checksums;
        this.encoding = encoding;
        this.maxLine = maxLine;
        this.salvage = salvage;
    }

    public Reading withJsonRecords(List<String> fields) {
        return new Reading(encoding, maxLine, salvage, checksums, List.copyOf(fields));
    }

    public Reading withSalvage(boolean salvages) {
        return new Reading(encoding, maxLine, salvages, checksums, jsonFields);
    }

    public Reading withChecksums() {
        return new Reading(encoding, maxLine, salvage, true, jsonFields);
    }

    public void write(Wire.Writer out) {
        out.optionalText(encoding).number(maxLine).flag(salvage).flag(checksums).flag(jsonFields != null);
        if (jsonFields != null) {
            out.texts(jsonFields);
        }
    }

    public static Reading read(Wire.Reader in) {
        return new Reading(in.optionalText(), in.integer(), in.flag(), in.flag(), in.flag() ? in.texts() : null);
    }
}
