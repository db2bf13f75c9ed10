package logtally.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import logtally.core.bytes.Bytes;

/** Where a file may be cut into blocks that can be mapped without those before them. */
public enum Framing {
    /** Before any line that starts a record. Only such a file can be entered at any line. */
    LINES(0),
    /** After any line, but each block carries the last {@code #Fields} line before it (W3C). */
    DIRECTIVES(0),
    /** After any line that leaves no record open in any of its streams, which only reading from the start shows. */
    STREAMS(0),
    /** After any line that does not end inside a quoted cell; one constant for each separator (CSV). */
    COMMA_ROWS(','),
    SEMICOLON_ROWS(';'),
    BAR_ROWS('|'),
    TAB_ROWS('\t');

    /** The directive that names the fields, in W3C and in Zeek logs. Both have the same length. */
    private static final List<String> FIELDS = List.of("#Fields:", "#fields\t");

    private final int separator;

    Framing(int separator) {
        this.separator = separator;
    }

    public static Framing rowsOf(char separator) {
        for (Framing framing : values()) {
            if (framing.separator == separator) {
                return framing;
            }
        }
        throw new IllegalArgumentException("separator " + separator);
    }

    /** The character between a CSV's cells; 0 for other framings. */
    public int separator() {
        return separator;
    }

    public boolean hasQuotedRows() {
        return separator != 0;
    }

    /**
     * The place of the LF that ends the row which starts at {@code from}, or {@code to} if it does not end before. In
     * CSV a quote opens a cell only at the cell's start, so a stray one elsewhere swallows no lines.
     */
    public int endOfRow(byte[] bytes, int from, int to) {
        int end = Bytes.indexOf(bytes, from, to, '\n');
        return hasQuotedRows() ? endOfQuotedRow(bytes, from, end, to) : end;
    }

    private int endOfQuotedRow(byte[] bytes, int from, int firstLineEnd, int to) {
        int end = firstLineEnd;
        for (int at = Bytes.indexOf(bytes, from, end, '"'); at < end; at = Bytes.indexOf(bytes, at + 1, end, '"')) {
            if (startsCell(bytes, from, at)) {
                at = closingQuote(bytes, at + 1, to);
                end = at < end ? end : Bytes.indexOf(bytes, at, to, '\n');
            }
        }
        return end;
    }

    /** Spaces may stand before an opening quote, and a byte-order mark before the row. */
    private boolean startsCell(byte[] bytes, int rowStart, int quote) {
        int at = quote;
        while (at > rowStart && bytes[at - 1] == ' ') {
            at--;
        }
        return at == rowStart || bytes[at - 1] == separator || Lines.startOfText(bytes, rowStart, at) == at;
    }

    /** The quote that closes a cell whose text starts at {@code from}, or {@code to}. */
    public static int closingQuote(byte[] bytes, int from, int to) {
        int at = Bytes.indexOf(bytes, from, to, '"');
        while (at + 1 < to && bytes[at + 1] == '"') {
            at = Bytes.indexOf(bytes, at + 2, to, '"');
        }
        return at;
    }

    /** Whether the line is a directive that names the fields of those after it. */
    public static boolean namesFields(byte[] bytes, int from, int to) {
        return FIELDS.contains(
                new String(bytes, from, Math.min(to - from, FIELDS.get(0).length()), ISO_8859_1));
    }
}
