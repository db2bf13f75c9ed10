package logtally.parse.w3c;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Values;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Follows the {@code #Fields} lines of a file. A field stays the same object while the column behind it changes. */
final class W3cScanner extends TextScanner {
    private static final byte[] FIELDS = "#Fields:".getBytes(UTF_8);
    private static final Pattern LOCAL_TIME = Pattern.compile("(?i)#\\s*Time[ -]?Format:\\s*Local");
    /** Starts the details of a file that is not in UTC. */
    private static final String LOCAL_CLOCK = "local";

    private static final byte[] NO_DIRECTIVE = {};
    /** A column's name holds no space, so no column can have this one. */
    private static final String STAMP = "date time";

    private final Map<String, Asked> asked = new HashMap<>();
    /** The {@code #Fields} line in force. */
    private byte[] directive = NO_DIRECTIVE;

    private W3cColumns columns = new W3cColumns(List.of());

    W3cScanner(Parsing parsing, String details) {
        super(parsing, details);
    }

    @Override
    public Field field(String name) {
        Asked field = asked.get(name);
        if (field == null) {
            field = new Asked(name);
            field.bind(columns);
            asked.put(name, field);
        }
        return field;
    }

    @Override
    public boolean holds(Field field) {
        return field instanceof Asked && ((Asked) field).column != null;
    }

    @Override
    protected List<String> names() {
        return columns.names();
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        Field named = fieldByName.apply(timeName());
        Field stamp = named.equals(asked.get("time")) ? field(STAMP) : named;
        return details.startsWith(LOCAL_CLOCK)
                ? Times.of(parsing, stamp, Times.Style.LOCAL, details.substring(LOCAL_CLOCK.length()))
                : Times.of(parsing, stamp, Times.Style.UTC, details);
    }

    @Override
    protected String timeDetails(Source source, Head head) {
        return (saysLocalTime(head) ? LOCAL_CLOCK : "") + super.timeDetails(source, head);
    }

    /** The standard asks for UTC, but Windows Firewall and others write their own clock and say so. */
    private static boolean saysLocalTime(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.next()) {
            if (rows.bytes[rows.from()] == '#'
                    && LOCAL_TIME
                            .matcher(new Span()
                                    .set(rows.bytes, rows.from(), rows.to())
                                    .toString())
                            .lookingAt()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void begin(Source source, Block block) {
        byte[] line = block.context == null ? NO_DIRECTIVE : block.context;
        follow(line, Lines.skipMarks(Bytes.padded(line), 0, line.length), line.length);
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
        if (Values.startsWith(bytes, from, to, FIELDS)) {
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

        void bind(W3cColumns columns) {
            column = name.equals(STAMP) ? columns.stamp() : columns.field(name);
            missing = column == null && Query.isNumber(name);
        }

        @Override
        public Span text() {
            return column == null ? value : column.text();
        }
    }
}
