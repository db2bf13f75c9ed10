package logtally.parse.hive;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Cells by number, parted by Ctrl-A, with {@code \N} for no value. As in Hive, those that a row lacks have none. */
public final class HiveScanner extends FormatScanner {
    private static final int SEPARATOR = 1;
    private static final int MAX_COLUMNS = 16_384;

    /** The cells up to the last one that is asked for. */
    private final List<Field> cells = new ArrayList<>();

    private final Span row = record.value;

    public HiveScanner(LogFormat format) {
        super(format);
    }

    @Override
    public @Nullable Field ownField(String name) {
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
    public List<String> ownNames() {
        return List.of();
    }

    /** Never detected: its cells have no names to ask for. */
    @Override
    public boolean isTypical(byte[] bytes, int from, int to) {
        return false;
    }

    @Override
    protected LineTime timeWithoutField(TimeRules rules) {
        return Times.inLine(rules, record);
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
    public Map<String, String> ownValues() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String cell : textOf(record).split(String.valueOf((char) SEPARATOR), MAX_COLUMNS)) {
            texts.put(Integer.toString(texts.size() + 1), cell.equals("\\N") ? "-" : cell);
        }
        return texts;
    }
}
