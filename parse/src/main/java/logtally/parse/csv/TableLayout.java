package logtally.parse.csv;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Locale;
import logtally.core.Wire;
import logtally.core.query.Query;

/** What the client learned of a table, so that a mapper can read any block of it without the rows before. */
final class TableLayout {
    char separator = ',';
    /** Without outer spaces. Empty with {@code --no-header}. */
    List<String> names = List.of();
    /** The titles and the header as they stand, a char for each byte. They come again where files were joined. */
    List<String> openingRows = List.of();
    /** The offset in the content before which there is no data. */
    long dataStart;
    /** The header has a space after every separator, so spaces around a cell are layout. */
    boolean spaced;
    /** From {@link NumberHint#ofColumns}. */
    String numberHints = "";

    /** How names are compared: without case, also the Turkish kind, and without outer spaces. */
    static String folded(String name) {
        return stripped(name).replace('İ', 'I').toUpperCase(Locale.ROOT);
    }

    static List<String> folded(List<String> names) {
        return names.stream().map(TableLayout::folded).collect(toList());
    }

    static String stripped(String name) {
        return name.replace('\u00A0', ' ').strip();
    }

    /** From 0; negative if there is no such column. A number within the table's width is a place, not a name. */
    int columnOf(String name) {
        if (Query.isNumber(name)
                && name.length() <= Integer.toString(CsvCells.MAX_COLUMNS).length()) {
            int number = Integer.parseInt(name);
            if (number <= (names.isEmpty() ? CsvCells.MAX_COLUMNS : names.size())) {
                return number - 1;
            }
        }
        return folded(names).indexOf(folded(name));
    }

    String details() {
        Wire.Writer out = new Wire.Writer().number(separator).texts(names).texts(openingRows);
        return out.number(dataStart).flag(spaced).text(numberHints).toBase64();
    }

    static TableLayout of(String details) {
        Wire.Reader in = Wire.Reader.ofBase64(details);
        TableLayout layout = new TableLayout();
        layout.separator = (char) in.integer();
        layout.names = in.texts();
        layout.openingRows = in.texts();
        layout.dataStart = in.number();
        layout.spaced = in.flag();
        layout.numberHints = in.text();

        return layout;
    }
}
