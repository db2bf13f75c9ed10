package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static logtally.parse.text.Values.CELL_SEPARATORS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Lines;
import logtally.parse.csv.CsvCells;
import org.jspecify.annotations.Nullable;

/**
 * Reads a small CSV file as people save it, row by row. Cells are trimmed, and have a char for each byte.
 *
 * <p>It splits rows with the code that reads CSV logs, so that both take the same quoting.
 */
final class TableReader {
    private static final int MAX_TITLE_ROWS = 20;

    private final String name;
    private final byte[] bytes;
    private final int length;
    private final ByteBuilder unquoted = new ByteBuilder();
    private char separator;
    private int nextRow;
    private int nextLine = 1;
    private int line;

    TableReader(String name, Path path) {
        this.name = name;
        byte[] content = SideText.read("--lookup " + name, path);
        bytes = Bytes.padded(content);
        length = content.length + 1;
        bytes[content.length] = '\n';
        if (Bytes.indexOf(bytes, 0, content.length, '\n') == content.length) {
            endLinesAtCarriageReturns();
        }
    }

    /** Makes each CR end a line, as it does in Excel's "CSV (Macintosh)". */
    private void endLinesAtCarriageReturns() {
        for (int at = 0; at < length; at++) {
            if (bytes[at] == '\r') {
                bytes[at] = '\n';
            }
        }
    }

    /** The first row with two names or more, which also tells the separator. Empty cells at its end are left out. */
    List<String> header() {
        for (int titles = 0; nextRow < length && titles < MAX_TITLE_ROWS; titles++) {
            separator = commonestSeparator();
            List<String> cells = next();
            while (cells != null && cells.get(cells.size() - 1).isEmpty()) {
                cells.remove(cells.size() - 1);
            }
            if (cells != null && cells.size() > 1) {
                return cells;
            }
        }
        throw failure(
                "has no header; its first row must name a field of the log and one column or more, as in client,team");
    }

    /** Outside quotes, in the next line that is not blank. */
    private char commonestSeparator() {
        int[] counts = new int[CELL_SEPARATORS.length()];
        int best = 0;
        boolean quoted = false;
        boolean hasText = false;
        for (int at = nextRow; at < length && !(hasText && bytes[at] == '\n'); at++) {
            int which = CELL_SEPARATORS.indexOf(bytes[at]);
            quoted ^= bytes[at] == '"';
            hasText |= which < 0 && (bytes[at] & 0xFF) > ' ';
            if (which >= 0 && !quoted && ++counts[which] > counts[best]) {
                best = which;
            }
        }
        return CELL_SEPARATORS.charAt(best);
    }

    /** The next row that has any text, or null. */
    @Nullable
    List<String> next() {
        while (nextRow < length) {
            int from = nextRow;
            int end = Framing.rowsOf(separator).endOfRow(bytes, from, length);
            line = nextLine;
            if (end == length) {
                throw failureHere("a quote is never closed");
            }
            nextRow = end + 1;
            nextLine += Bytes.count(bytes, from, nextRow, '\n');
            List<String> cells = cells(Lines.startOfText(bytes, from, end), end);
            if (Collections.frequency(cells, "") < cells.size()) {
                return cells;
            }
        }
        return null;
    }

    private List<String> cells(int from, int lineFeed) {
        CsvCells row = new CsvCells(separator, true);
        if (!row.split(bytes, from, Lines.trimCarriageReturn(bytes, from, lineFeed))) {
            throw failureHere(row.fault());
        }
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < row.count(); column++) {
            Span text = row.text(column, unquoted, new Span());
            cells.add(new String(text.bytes, text.from, text.length(), ISO_8859_1).trim());
        }
        return cells;
    }

    /** Where the last row began. */
    int line() {
        return line;
    }

    char separator() {
        return separator;
    }

    /** A cell as the text that it was written as. */
    static String decoded(String cell) {
        return Printable.decode(cell.getBytes(ISO_8859_1), 0, cell.length());
    }

    Failure failureHere(String cause) {
        return failureAt(line, cause);
    }

    Failure failureAt(int faultyLine, String cause) {
        return failure("line " + faultyLine + ": " + cause);
    }

    private Failure failure(String cause) {
        return Failure.usage(Printable.of("--lookup " + name + " " + cause));
    }
}
