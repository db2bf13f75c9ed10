package logtally.parse.json;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.time.NamedTime;

/** One JSON object a line. Most logs have a few {@link LineShape}s, which are learned as they come; any other line is walked. */
final class JsonScanner implements LineScanner {
    static final String ONE_OBJECT_A_LINE = "logtally reads one object a line";

    private static final int MOST_SHAPES = 4;
    private static final int LONGEST_LEARNED = 16 << 10;
    /** Learning allocates, so once all places are taken, only one walked line in so many is learned. */
    private static final int WALKS_PER_NEW_SHAPE = 512;
    /** After so many walked lines in a row the log seems to have no settled shape, and shapes get only a try in as many. */
    private static final int MAX_SHAPE_MISSES = 16;

    private final Parsing parsing;
    private final String timeDetails;
    private final Span line = new Span();
    private final JsonParser parser = new JsonParser(line, false);
    private final Map<String, NamedField> fields = new HashMap<>();
    /** The one that fitted last comes first. */
    private final LineShape[] shapes = new LineShape[MOST_SHAPES];

    private int shapeCount;
    private long walks;
    private long walksInARow;
    private int end;

    JsonScanner(Parsing parsing, String timeDetails) {
        this.parsing = parsing;
        this.timeDetails = timeDetails;
    }

    @Override
    public Field field(String name) {
        shapeCount = 0;
        if (!fields.containsKey(name)) {
            fields.put(name, new NamedField(parser.field(name), KnownShapes.standIns(name, parser)));
        }
        return fields.get(name);
    }

    @Override
    public boolean holds(Field field) {
        return field instanceof NamedField
                ? ((NamedField) field).isHeld()
                : field instanceof JsonField && ((JsonField) field).isHeld();
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        shapeCount = 0;
        return parsing.timeField == null
                ? new JsonTime(parsing, fieldByName, parser, timeDetails)
                : new NamedTime(parsing, fieldByName, timeDetails);
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        line.set(bytes, from, to);
        if (walksInARow < MAX_SHAPE_MISSES || walksInARow % MAX_SHAPE_MISSES == 0) {
            for (int index = 0; index < shapeCount; index++) {
                if (shapes[index].read(bytes, from, to)) {
                    if (index > 0 || walksInARow > 0) {
                        shapes[index].clearAbsent();
                        putFirst(shapes[index], index);
                    }
                    walksInARow = 0;
                    return true;
                }
            }
        }
        return walk();
    }

    private void putFirst(LineShape shape, int vacated) {
        System.arraycopy(shapes, 0, shapes, 1, vacated);
        shapes[0] = shape;
    }

    private boolean walk() {
        walksInARow++;
        if (first() != '{') {
            return false;
        }
        walks++;
        boolean learns = (walks <= MOST_SHAPES || walks % WALKS_PER_NEW_SHAPE == 0) && line.length() <= LONGEST_LEARNED;
        LineShape.Builder shapeBuilder = learns ? new LineShape.Builder(line) : null;
        end = parser.walk(shapeBuilder);
        if (end == line.to && shapeBuilder != null) {
            shapeCount = Math.min(shapeCount + 1, MOST_SHAPES);
            putFirst(shapeBuilder.build(parser.fields), shapeCount - 1);
        }
        return end == line.to;
    }

    private int first() {
        int at = Tokens.skipSpace(line.bytes, line.from, line.to);
        return at < line.to ? line.bytes[at] : 0;
    }

    @Override
    public String fault() {
        if (first() != '{') {
            return "not a JSON object: '" + Printable.excerpt(line) + "'";
        }
        if (end >= 0) {
            return "'" + Printable.excerpt(line.bytes, end, line.to) + "' follows the JSON object; "
                    + ONE_OBJECT_A_LINE;
        }
        if (parser.expected().isEmpty()) {
            return "the JSON is nested more than " + JsonParser.MAX_DEPTH + " deep";
        }
        String found =
                ~end == line.to ? "the line ends" : "found '" + Printable.excerpt(line.bytes, ~end, line.to) + "'";
        return "the JSON needs " + parser.expected() + " at byte " + (~end - line.from + 1) + ", but " + found;
    }

    @Override
    public Map<String, String> describe(byte[] bytes, int from, int to) {
        JsonParser lister = new JsonParser(new Span().set(bytes, from, to), true);
        Map<String, String> all = new LinkedHashMap<>();
        if (lister.walk(null) == to) {
            for (JsonField field : lister.fields) {
                if (field.isHeld() && !field.hasParts()) {
                    Span text = field.text();
                    all.put(field.name, Printable.decode(text.bytes, text.from, text.to));
                }
            }
            KnownShapes.addedValues(List.of(new Span().set(bytes, from, to)), lister.fields)
                    .forEach(all::putIfAbsent);
        }
        return all;
    }
}
