package logtally.parse.app;

import logtally.core.Wire;

/** What a mapper and a reader must know of one application's log, as a {@link Dialect}'s details. */
final class Details {
    /** The built-in layout that the file has. Empty if it has none, or if the format has the user's templates. */
    String layout = "";

    /** See {@link StampedLineReader}. */
    boolean levelled;

    /** Whether a line with no stamp is a record of its own, unless it looks like a part of a stack trace. */
    boolean hasStrays;

    /** Empty for the usual spellings. */
    String timeFormat = "";

    static Details parse(String text) {
        Wire.Reader in = Wire.Reader.ofBase64(text);
        Details details = new Details();
        details.layout = in.text();
        details.levelled = in.flag();
        details.hasStrays = in.flag();
        details.timeFormat = in.text();
        return details;
    }

    @Override
    public String toString() {
        return new Wire.Writer()
                .text(layout)
                .flag(levelled)
                .flag(hasStrays)
                .text(timeFormat)
                .toBase64();
    }
}
