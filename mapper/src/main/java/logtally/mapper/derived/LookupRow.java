package logtally.mapper.derived;

import java.util.List;

/** The cells of a lookup table's row after the first, with a char for each byte. */
final class LookupRow {
    final int line;
    final List<String> cells;

    LookupRow(int line, List<String> cells) {
        this.line = line;
        this.cells = cells;
    }
}
