package logtally.parse.w3c;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** Follows the {@code #Fields} lines of a file. A field stays the same object while the column behind it changes. */
final class W3cScanner extends FormatScanner {
    private static final byte[] FIELDS = "#Fields:".getBytes(UTF_8);

    private static final byte[] NO_DIRECTIVE = {};

    private final boolean hasLocalClock;

    private final Map<String, Asked> asked = new HashMap<>();
    /** The {@code #Fields} line in force. */
    private byte[] directive = NO_DIRECTIVE;

    private W3cColumns columns = new W3cColumns(List.of());

    W3cScanner(LogFormat format, boolean hasLocalClock) {
        super(format);
        this.hasLocalClock = hasLocalClock;
    }

    @Override
    public Field ownField(String name) {
        Asked field = asked.get(name);
        if (field == null) {
            field = new Asked(name);
            field.bind(columns);
            asked.put(name, field);
        }
        return field;
    }

    @Override
    public boolean hasFixedNames() {
        return false;
    }

    @Override
    public List<String> ownNames() {
        return columns.declared;
    }

    @Override
    public TimeRules withOwn(TimeRules rules) {
        return hasLocalClock ? rules : super.withOwn(rules);
    }

    @Override
    public void begin(Source source, Block block) {
        byte[] line = block.context == null ? NO_DIRECTIVE : block.context;
        follow(line, Lines.startOfText(Bytes.padded(line), 0, line.length), line.length);
    }

    @Override
    public boolean hasHeaders() {
        return true;
    }

    @Override
    public boolean isHeader(byte[] bytes, int from, int to, long offset) {
        return from < to && bytes[from] == '#';
    }

    @Override
    public void readHeader(byte[] bytes, int from, int to) {
        if (Framing.namesFields(bytes, from, to)) {
            follow(bytes, from, to);
        }
    }

    private void follow(byte[] bytes, int from, int to) {
        if (Arrays.equals(bytes, from, to, directive, 0, directive.length)) {
            return;
        }
        directive = Arrays.copyOfRange(bytes, from, to);
        List<String> names = new ArrayList<>();
        String list = new String(directive, UTF_8).substring(Math.min(FIELDS.length, directive.length));
        for (String name : list.strip().replace('\t', ' ').split(" ", -1)) {
            if (!name.isEmpty()) {
                names.add(name);
            }
        }
        columns = new W3cColumns(names);
        layout++;
        for (Asked field : asked.values()) {
            field.bind(columns);
        }
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        return columns.split(bytes, from, to);
    }

    @Override
    public String fault() {
        return columns.fault();
    }

    private static final class Asked extends Field {
        private final String name;
        private @Nullable Field column;

        Asked(String name) {
            this.name = name;
        }

        @Override
        public boolean isHeld() {
            return column != null;
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        void bind(W3cColumns columns) {
            column = columns.field(name);
            missing = column == null && Query.isNumber(name);
        }

        @Override
        public Span text() {
            return column == null ? value : column.text();
        }
    }
}
