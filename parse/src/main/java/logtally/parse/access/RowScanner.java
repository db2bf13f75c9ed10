package logtally.parse.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.core.query.Parsing;
import logtally.parse.field.Address;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.time.NamedTime;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Scans a {@link FormatRow}: tries its patterns in order, and answers from the one that fitted. */
final class RowScanner extends TextScanner {
    private final FormatRow row;
    private final AccessScanner[] patterns;
    private final Map<String, Field> asked = new HashMap<>();
    private int fitted;
    /** A pattern that need not be tried, since the next one gives the same for every field that was asked for; or -1. */
    private int needless = -1;

    RowScanner(Parsing parsing, String details, FormatRow row) {
        super(parsing, details);
        this.row = row;
        patterns = new AccessScanner[row.patterns.size()];
        for (int index = 0; index < patterns.length; index++) {
            SlotLayout layout = new SlotLayout(row.patterns.get(index).template());
            patterns[index] = new AccessScanner(parsing, details, layout);
            for (Definition definition : row.definitions) {
                definition.addTo(patterns[index]);
            }
        }
    }

    @Override
    protected List<String> names() {
        return patterns[fitted].names();
    }

    @Override
    public @Nullable Field field(String name) {
        if (!asked.containsKey(name)) {
            asked.put(name, patterns.length == 1 ? patterns[0].field(name) : ofAnyPattern(name));
            needless = -1;
        }
        return asked.get(name);
    }

    private @Nullable Field ofAnyPattern(String name) {
        Field[] fields = new Field[patterns.length];
        Field first = null;
        for (int index = 0; index < patterns.length; index++) {
            Field field = patterns[index].field(name);
            fields[index] = field != null ? field : new Field();
            first = first != null ? first : field;
        }
        return first == null ? null : new OfFittedPattern(fields, first);
    }

    @Override
    protected String timeDetails(Source source, Head head) {
        if (parsing.timeField == null && field(NamedTime.namesInData(parsing).get(0)) == null) {
            throw Failure.usage("the format of " + Printable.of(source.toString())
                    + " has no time; name the field that holds one with --time-field");
        }
        return super.timeDetails(source, head);
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        return Times.of(parsing, fieldByName.apply(timeName()), row.utc ? Times.Style.UTC : Times.Style.LOCAL, details);
    }

    /** Spares a query with only the names of {@code combined} the fields after them, which take a third more time. */
    @Override
    public void begin(Source source, Block block) {
        int last = patterns.length - 1;
        boolean spare = row.extendsCombined && row.patterns.get(last - 1).onlyAddsToCombined();
        for (String name : asked.keySet()) {
            spare = spare && (patterns[last].field(name) != null || patterns[last - 1].field(name) == null);
        }
        needless = spare ? last - 1 : -1;
    }

    @Override
    public Map<String, String> describe(byte[] bytes, int from, int to) {
        needless = -1;
        return super.describe(bytes, from, to);
    }

    @Override
    public boolean hasHeaders() {
        return !row.notices.isEmpty();
    }

    @Override
    public boolean isHeader(byte[] bytes, int from, int to, long offset) {
        return row.isNotice(bytes, from, to);
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        for (int index = 0; index < patterns.length; index++) {
            if (index != needless && patterns[index].scan(bytes, from, to)) {
                fitted = index;
                return true;
            }
        }
        return false;
    }

    @Override
    protected boolean isTypical(byte[] bytes, int from, int to) {
        if (!scan(bytes, from, to)) {
            return false;
        }
        return !row.extendsCombined || (fitted < patterns.length - 1 && startsWithClient());
    }

    /** Words that a collector put before the line would pass for the client and the ident. */
    private boolean startsWithClient() {
        Span written = patterns[fitted].get("remote_addr").text();
        return patterns[fitted].get("ident").text().isNone() && new Address().parseClient(written);
    }

    /** That of the pattern which the line followed furthest. */
    @Override
    public String fault() {
        AccessScanner furthest = patterns[0];
        for (AccessScanner pattern : patterns) {
            boolean tried = needless < 0 || !pattern.equals(patterns[needless]);
            furthest = tried && pattern.failedAt() > furthest.failedAt() ? pattern : furthest;
        }
        return furthest.fault();
    }

    private final class OfFittedPattern extends Field {
        private final Field[] byPattern;
        private final Field numbers;

        OfFittedPattern(Field[] byPattern, Field numbers) {
            this.byPattern = byPattern;
            this.numbers = numbers;
        }

        @Override
        public Span text() {
            return byPattern[fitted].text();
        }

        @Override
        public Numeric number(Span text, Decimal into) {
            return numbers.number(text, into);
        }
    }
}
