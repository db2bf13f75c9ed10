package logtally.parse.hive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Cells by number, parted by Ctrl-A, with {@code \N} for no value. As in Hive, those that a row lacks have none. */
final class HiveScanner extends TextScanner {
    private static final int SEPARATOR = 1;
    private static final int MAX_COLUMNS = 16_384;

    /** Up to the last that is asked for. */
    private final List<Field> cells = new ArrayList<>();

    private final Span row = new Span();

    HiveScanner(Parsing parsing, String details) {
        super(parsing, details);
    }

    @Override
    public @Nullable Field field(String name) {
        boolean isColumn = Query.isNumber(name)
                && name.length() <= Integer.toString(MAX_COLUMNS).length();
        int number = isColumn ? Integer.parseInt(name) : 0;
        if (number < 1 || number > MAX_COLUMNS) {
            return null;
        }
        while (cells.size() < number) {
            cells.add(new Field());
        }
        return cells.get(number - 1);
    }

    @Override
    protected List<String> names() {
        int count = row.length() <= 0 ? 0 : 1 + Bytes.count(row.bytes, row.from, row.to, SEPARATOR);
        List<String> numbers = new ArrayList<>();
        for (int number = 1; number <= Math.min(count, MAX_COLUMNS); number++) {
            numbers.add(Integer.toString(number));
        }
        return numbers;
    }

    /** Never detected: its cells have no names to ask for. */
    @Override
    protected boolean isTypical(byte[] bytes, int from, int to) {
        return false;
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        return parsing.timeField == null ? Times.inLine(parsing, row, details) : super.time(fieldByName);
    }

    @Override
    protected String timeDetails(Source source, Head head) {
        return parsing.timeField == null
                ? Times.detailsOfLines(parsing, source, new HeadRows(head, Framing.LINES))
                : super.timeDetails(source, head);
    }

    /** A row with no separator at all is taken for other text, if more than its first cell is asked for. */
    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        row.set(bytes, from, to);
        int at = from;
        for (int index = 0; index < cells.size(); index++) {
            int end = Bytes.indexOf(bytes, at, to, SEPARATOR);
            Span value = cells.get(index).value;
            if (at > to || (end - at == 2 && bytes[at] == '\\' && bytes[at + 1] == 'N')) {
                value.setNone();
            } else {
                value.set(bytes, at, end);
            }
            if (index == 0 && end == to && cells.size() > 1) {
                return false;
            }
            at = end + 1;
        }
        return true;
    }

    @Override
    public String fault() {
        return "has no \\001 between cells: '" + Printable.excerpt(row) + "'";
    }

    @Override
    public Map<String, String> describe(byte[] bytes, int from, int to) {
        HiveScanner all = new HiveScanner(parsing, details);
        all.row.set(bytes, from, to);
        all.names().forEach(all::field);
        return all.describeCells(bytes, from, to);
    }

    private Map<String, String> describeCells(byte[] bytes, int from, int to) {
        return super.describe(bytes, from, to);
    }
}
