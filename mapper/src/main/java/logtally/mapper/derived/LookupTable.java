package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.csv.LocalNumbers;
import logtally.parse.csv.NumberHint;
import logtally.parse.field.Address;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** A table of {@code --lookup}: rows by an exact value, or by the longest range that holds an address. Read-only. */
final class LookupTable {
    /** The field that the first column is named after, and the names of the other columns. */
    final String keyField;

    final List<String> columns = new ArrayList<>();

    private final Map<String, LookupRow> exact = new HashMap<>();
    /** In {@link AddressRange#ORDER}. */
    private final List<AddressRange> ranges = new ArrayList<>();

    private final String name;

    private final char separator;
    /** For each column, what its values show of their decimal mark. */
    private final List<Set<NumberHint>> numberHints = new ArrayList<>();

    LookupTable(String name, Path path) {
        this.name = name;
        TableReader reader = new TableReader(name, path);
        List<String> header = reader.header();
        checkHeader(header, reader);
        keyField = TableReader.decoded(header.get(0));
        for (String column : header.subList(1, header.size())) {
            columns.add(TableReader.decoded(column));
        }
        // A million ranges often share a few dozen rows.
        Map<List<String>, List<String>> shared = new HashMap<>();
        for (List<String> cells = reader.next(); cells != null; cells = reader.next()) {
            checkWidth(cells, header.size(), reader);
            List<String> values = List.copyOf(cells.subList(1, header.size()));
            add(cells.get(0), new LookupRow(reader.line(), shared.computeIfAbsent(values, same -> same)), reader);
        }
        nestRanges(reader);
        separator = reader.separator();
        for (int column = 0; column < columns.size(); column++) {
            numberHints.add(hintsOf(column, shared.keySet()));
        }
    }

    private Set<NumberHint> hintsOf(int column, Set<List<String>> rows) {
        Set<NumberHint> hints = EnumSet.noneOf(NumberHint.class);
        // Without any comma nothing is in doubt, and a large table need not be looked through.
        if (separator == ';'
                || rows.stream().anyMatch(cells -> cells.get(column).contains(","))) {
            LocalNumbers numbers = new LocalNumbers(separator);
            for (List<String> cells : rows) {
                hints.add(numbers.hintOf(Span.of(cells.get(column).getBytes(ISO_8859_1))));
            }
        }
        return hints;
    }

    private static void checkHeader(List<String> header, TableReader reader) {
        if (Network.parse(header.get(0)) != null) {
            throw reader.failureHere(
                    "the header is missing; add a first row that names the columns, as in client,team");
        }
        Set<String> seen = new HashSet<>();
        for (String cell : header) {
            String column = TableReader.decoded(cell);
            if (column.isEmpty()) {
                throw reader.failureHere("column " + (seen.size() + 1) + " has no name; name it or delete it");
            }
            if (!seen.add(column.toLowerCase(Locale.ROOT))) {
                throw reader.failureHere("two columns are called '" + column + "'; rename one");
            }
        }
    }

    private static void checkWidth(List<String> cells, int width, TableReader reader) {
        if (cells.size() < width
                || !String.join("", cells.subList(width, cells.size())).isEmpty()) {
            throw reader.failureHere("the header has " + width + " cells and this row " + cells.size()
                    + (cells.size() > width ? "; quote a cell that holds the separator" : "; add the missing ones"));
        }
    }

    private void add(String key, LookupRow row, TableReader reader) {
        Network network = Network.parse(key);
        if (network != null) {
            ranges.add(new AddressRange(network, row));
        } else if (Network.isAttempt(key)) {
            throw reader.failureHere("'" + key + "' is not a range; write it as 192.0.2.0/24 or 2001:db8::/32");
        } else {
            checkAgree(exact.putIfAbsent(key, row), row, reader);
        }
    }

    private static void checkAgree(@Nullable LookupRow earlier, LookupRow row, TableReader reader) {
        if (earlier != null && !earlier.cells.equals(row.cells)) {
            throw reader.failureAt(
                    row.line, "line " + earlier.line + " has the same key with other values; keep one of them");
        }
    }

    private void nestRanges(TableReader reader) {
        ranges.sort(AddressRange.ORDER);
        AddressRange previous = null;
        for (AddressRange range : ranges) {
            AddressRange parent = previous;
            if (parent != null && AddressRange.ORDER.compare(parent, range) == 0) {
                checkAgree(parent.row, range.row, reader);
                parent = parent.parent;
            }
            while (parent != null && !parent.network.covers(range.network)) {
                parent = parent.parent;
            }
            range.parent = parent;
            previous = range;
        }
    }

    /** The column's field, for one thread. An empty cell is no value. */
    Field field(int column, Field key) {
        Address address = new Address();
        LocalNumbers numbers = new LocalNumbers(separator);
        Supplier<String> rows = () -> "--lookup " + name + ": the rows of column '" + columns.get(column) + "'";
        return new MemoizedField(key, (text, out) -> {
            LookupRow row = find(text, address);
            String cell = row == null ? "" : row.cells.get(column);
            out.append(cell.getBytes(ISO_8859_1));
            return !cell.isEmpty();
        }) {
            @Override
            public Numeric number(Span text, Decimal into) {
                return numbers.parse(text, numberHints.get(column), into, rows)
                        ? Numeric.NUMBER
                        : super.number(text, into);
            }
        };
    }

    private @Nullable LookupRow find(Span key, Address address) {
        LookupRow row = exact.get(new String(key.bytes, key.from, key.length(), ISO_8859_1));
        if (row != null || !address.parseClient(key)) {
            return row;
        }
        // Ranges nest or are apart, so the last that starts in time is the longest match or lies inside it.
        AddressRange range = lastStartingBy(address);
        while (range != null && !range.network.contains(address)) {
            range = range.parent;
        }
        return range == null ? null : range.row;
    }

    private @Nullable AddressRange lastStartingBy(Address address) {
        int low = 0;
        int high = ranges.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).compareStart(address.high, address.low) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? null : ranges.get(low - 1);
    }
}
