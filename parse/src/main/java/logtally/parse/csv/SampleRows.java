package logtally.parse.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.input.Head;
import logtally.core.query.Query;
import logtally.parse.spi.HeadRows;

/** The first rows of a file, as one separator would split them. */
final class SampleRows {
    /** Enough to find a header in, and as many again to check it against. */
    private static final int ROWS = 2 * HeadRows.TELLING;

    private static final int LONGEST_NAME = 80;
    private static final int MOST_WORDS_IN_NAME = 3;

    /** A first row may have empty cells where the others have figures. */
    private static final int FIGURE_ROWS = 2;

    /** A row that is not blank. */
    static final class Row {
        /** Empty if the row cannot be split. */
        final List<String> cells;
        /** A char for each byte. */
        final String raw;

        final long offsetAfter;

        Row(List<String> cells, String raw, long offsetAfter) {
            this.cells = cells;
            this.raw = raw;
            this.offsetAfter = offsetAfter;
        }
    }

    final char separator;
    final List<Row> rows = new ArrayList<>();
    /** Whether some row has more cells than can be read. */
    boolean tooWide;

    SampleRows(Head head, CsvCells cells) {
        separator = cells.separator;
        HeadRows reader = new HeadRows(head, cells.framing());
        while (rows.size() < ROWS && reader.next()) {
            if (!cells.isBlank(reader.bytes, reader.from(), reader.to())) {
                boolean split = cells.split(reader.bytes, reader.from(), reader.to());
                tooWide |= !split && cells.count() == CsvCells.MAX_COLUMNS;
                String raw = new String(reader.bytes, reader.from(), reader.to() - reader.from(), ISO_8859_1);
                rows.add(new Row(split ? cells.texts() : List.of(), raw, reader.offsetAfter()));
            }
        }
    }

    int width(int row) {
        return rows.get(row).cells.size();
    }

    /** The share of the next rows that are as wide as this one; 1 if there are none. */
    double fit(int row) {
        int end = Math.min(rows.size(), row + HeadRows.TELLING);
        int fitting = 0;
        for (int other = row + 1; other < end; other++) {
            fitting += width(other) == width(row) || rows.get(other).raw.equals(rows.get(0).raw) ? 1 : 0;
        }
        return end == row + 1 ? 1 : (double) fitting / (end - row - 1);
    }

    /** False for a title, which a spreadsheet pads with empty cells to the table's width. */
    boolean isFilled(int row) {
        long filled =
                rows.get(row).cells.stream().filter(cell -> !cell.isBlank()).count();
        // pandas leaves the name of its index empty.
        boolean lacksOnlyFirst = row == 0
                && filled == width(row) - 1
                && rows.get(row).cells.get(0).isBlank();
        return (filled > 1 && 2 * filled > width(row)) || (filled > 0 && lacksOnlyFirst);
    }

    boolean hasOnlyTitlesAbove(int row) {
        return row == 0 || (!isFilled(row - 1) && hasOnlyTitlesAbove(row - 1));
    }

    /** Whether its cells read like the names of columns. A few may be like {@code 2xx}, if the cells below them are not. */
    boolean hasNames(int row) {
        int plain = 0;
        for (int column = 0; column < width(row); column++) {
            String cell = cell(row, column);
            if (isName(cell)) {
                plain++;
            } else if (isNumber(cell) || hasClock(cell) || !isNumber(cell(row + 1, column))) {
                return false;
            }
        }
        return 2 * plain >= width(row) && plain > 0;
    }

    /** Empty where there is none. */
    private String cell(int row, int column) {
        return row < rows.size() && column < width(row)
                ? TableLayout.stripped(rows.get(row).cells.get(column))
                : "";
    }

    private static boolean isNumber(String cell) {
        return !cell.isEmpty() && cell.chars().allMatch(c -> Character.isDigit(c) || "+-.,".indexOf(c) >= 0);
    }

    private static boolean hasClock(String cell) {
        int colon = cell.indexOf(':');
        return colon > 0
                && colon + 1 < cell.length()
                && Character.isDigit(cell.charAt(colon - 1))
                && Character.isDigit(cell.charAt(colon + 1));
    }

    /** Whether it is a label and its value, as exports put above their tables. */
    boolean readsLikeRemark(int row) {
        return cell(row, 0).endsWith(":")
                || (!hasNames(row)
                        && !Query.isNumber(cell(row, 1))
                        && isNumber(cell(row, 1).replaceAll("[/: TZ]", "")));
    }

    /** Whether short names stand above rows that are all as wide, and that repeat none of them in its column. Prose has a space after its commas. */
    boolean headsPlainWords(int row) {
        for (int column = 0; column < width(row); column++) {
            String name = cell(row, column);
            for (int below = row + 1; below < rows.size(); below++) {
                // The whole header comes again where files were joined, but not straight after itself.
                boolean isHeaderAgain = below > row + 1 && rows.get(below).raw.equals(rows.get(row).raw);
                if (name.equals(cell(below, column)) && !isHeaderAgain) {
                    return false;
                }
            }
            if (name.split(" ", -1).length > MOST_WORDS_IN_NAME
                    || (separator == ',' && rows.get(row).cells.get(column).startsWith(" "))) {
                return false;
            }
        }
        return fit(row) == 1;
    }

    private static boolean isName(String name) {
        boolean startsWell = name.isEmpty() || Character.isLetter(name.charAt(0)) || "@_#".indexOf(name.charAt(0)) >= 0;
        return startsWell
                && name.length() <= LONGEST_NAME
                && !hasClock(name)
                && Stream.of("=", ": ", "\"").noneMatch(name::contains);
    }

    /** Whether a row below has a number or a date, which lines of words with commas between them lack. */
    boolean hasFiguresBelow(int row) {
        return rows.subList(row + 1, Math.min(rows.size(), row + 1 + FIGURE_ROWS)).stream()
                .flatMap(below -> below.cells.stream())
                .anyMatch(cell ->
                        !cell.isBlank() && Character.isDigit(cell.strip().charAt(0)));
    }
}
