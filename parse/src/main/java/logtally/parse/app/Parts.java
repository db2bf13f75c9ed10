package logtally.parse.app;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** Where the named parts of the current record are. The first few are the same in every layout. */
final class Parts {
    static final int NONE = -1;
    /** As the end of a part: that of the first line, which is found only if it is needed. */
    static final int LINE_END = -1;

    static final int TIME = 0;
    static final int LEVEL = 1;
    static final int LOGGER = 2;
    static final int THREAD = 3;
    static final int MESSAGE = 4;

    static final String TIME_NAME = "time";
    static final String LOGGER_NAME = "logger";

    final List<String> names = new ArrayList<>(List.of(TIME_NAME, "level", LOGGER_NAME, "thread", "message"));
    final Field whole = new Field();
    final Span record = whole.value;
    private int lineEnd;
    private final int[] bounds;

    /** With the further names of these steps. */
    Parts(List<Step> steps) {
        for (Step step : steps) {
            if (!step.field.isEmpty() && !names.contains(step.field)) {
                names.add(step.field);
            }
        }
        bounds = new int[2 * names.size()];
    }

    void begin(byte[] bytes, int from, int to) {
        record.set(bytes, from, to);
        lineEnd = LINE_END;
    }

    /** Of the record's first line. */
    int lineEnd() {
        if (lineEnd == LINE_END) {
            lineEnd = endOfLine(record.bytes, record.from, record.to);
        }
        return lineEnd;
    }

    static int endOfLine(byte[] bytes, int from, int to) {
        return Lines.trimCarriageReturn(bytes, from, Values.find(bytes, from, to, '\n'));
    }

    void clear() {
        Arrays.fill(bounds, 0);
    }

    void set(int part, int from, int to) {
        if (part != NONE) {
            bounds[2 * part] = from;
            bounds[2 * part + 1] = to;
        }
    }

    Span get(int part, Span into) {
        int from = bounds[2 * part];
        int to = bounds[2 * part + 1] == LINE_END ? lineEnd() : bounds[2 * part + 1];
        return Values.set(into, record.bytes, from, part == MESSAGE ? Values.trimSpaces(record.bytes, from, to) : to);
    }

    Field field(int part) {
        return new Field() {
            @Override
            public Span text() {
                return get(part, value);
            }
        };
    }
}
