package logtally.parse.app;

import java.util.Objects;
import logtally.core.query.Parsing;

/** What a mapper and a reader must know of one application's log, as a {@link Dialect}'s details. */
final class Details {
    private static final int LINES = 5;
    private static final String YES = "y";

    /** Empty for lines of no known layout. */
    String pattern = "";
    /** The pattern is the user's, so what fits it needs to be nothing that is known. */
    boolean pasted;
    /** See {@link StampedLineReader}. */
    boolean levelled;

    String timeFormat = "";
    /** From {@link StampFinder#detailsOf}. */
    String dateOrder = "";

    static Details of(Parsing parsing) {
        Details details = new Details();
        details.timeFormat = Objects.toString(parsing.timeFormat, "").replace('\n', ' ');
        return details;
    }

    static Details parse(String text) {
        Details details = new Details();
        String[] lines = text.split("\n", LINES);
        if (lines.length == LINES) {
            details.pasted = lines[0].equals(YES);
            details.levelled = lines[1].equals(YES);
            details.dateOrder = lines[2];
            details.timeFormat = lines[3];
            details.pattern = lines[4];
        }
        return details;
    }

    @Override
    public String toString() {
        return String.join("\n", pasted ? YES : "", levelled ? YES : "", dateOrder, timeFormat, pattern);
    }
}
