package logtally.core.input;

import java.util.List;
import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** How the bytes of every input become records. */
public final class Reading {
    public static final int DEFAULT_MAX_LINE = 16 << 20;
    public static final Reading DEFAULT = new Reading(null, DEFAULT_MAX_LINE, false);

    /** The charset of {@code --encoding}, or null to take bytes as they are. */
    public final @Nullable String encoding;

    /** The longest line that is read, in bytes, without its line end. */
    public final int maxLine;

    public final boolean salvage;

    /** Whether to compute each slice's {@link Checksums}, by which a nightly run recognises a log after rotation. */
    public final boolean checksums;

    /** Whether the accounts of each slice tell the times of all its records, by which a later question can pass it over. */
    public final boolean times;

    /** Whether a JSON document is cut into its records. If not, it is read as the lines that it has. */
    public final boolean jsonRecords;

    /** The user's log formats, compiled, in the order in which they are tried. */
    public final List<String> formats;

    public Reading(@Nullable String encoding, int maxLine, boolean salvage) {
        this(encoding, maxLine, salvage, false, false, false, List.of());
    }

    private Reading(
            @Nullable String encoding,
            int maxLine,
            boolean salvage,
            boolean checksums,
            boolean times,
            boolean jsonRecords,
            List<String> formats) {
        this.encoding = encoding;
        this.maxLine = maxLine;
        this.salvage = salvage;
        this.checksums = checksums;
        this.times = times;
        this.jsonRecords = jsonRecords;
        this.formats = List.copyOf(formats);
    }

    public Reading withJsonRecords(boolean cutsDocuments) {
        return new Reading(encoding, maxLine, salvage, checksums, times, cutsDocuments, formats);
    }

    public Reading withFormats(List<String> compiled) {
        return new Reading(encoding, maxLine, salvage, checksums, times, jsonRecords, compiled);
    }

    public Reading withSalvage(boolean salvages) {
        return new Reading(encoding, maxLine, salvages, checksums, times, jsonRecords, formats);
    }

    public Reading withChecksums() {
        return new Reading(encoding, maxLine, salvage, true, times, jsonRecords, formats);
    }

    public Reading withTimes() {
        return new Reading(encoding, maxLine, salvage, checksums, true, jsonRecords, formats);
    }

    public void write(Wire.Writer out) {
        out.optionalText(encoding)
                .number(maxLine)
                .flag(salvage)
                .flag(checksums)
                .flag(times)
                .flag(jsonRecords)
                .texts(formats);
    }

    public static Reading read(Wire.Reader in) {
        return new Reading(in.optionalText(), in.integer(), in.flag(), in.flag(), in.flag(), in.flag(), in.texts());
    }
}
