package logtally.parse.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.parse.field.FirstHeld;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. Most logs have a few {@link LineShape}s, which are learned as they come; any other line is walked. */
final class JsonScanner extends FormatScanner {
    static final String ONE_OBJECT_A_LINE = "logtally reads one object a line";

    private static final int MOST_SHAPES = 4;
    private static final int LONGEST_LEARNED = 16 << 10;
    /** Learning allocates, so once all places are taken, only one walked line in so many is learned. */
    private static final int WALKS_PER_NEW_SHAPE = 512;
    /** After so many walked lines in a row the log seems to have no settled shape, and shapes get only a try in as many. */
    private static final int MAX_SHAPE_MISSES = 16;

    /** The path under which the fields of a record lie too, with its dot; or nothing. */
    private final String prefix;

    private final Span line = new Span();
    private final JsonParser parser = new JsonParser(line, false);
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<String, Field> sources = new HashMap<>();

    /** The lists in which an attribute is asked for. Which attributes a list holds does not show in a line's shape. */
    private final List<JsonField> attributeLists = new ArrayList<>();

    /** Collects the names of the first lines. */
    private @Nullable JsonParser lister;
    /** The one that fitted last comes first. */
    private final LineShape[] shapes = new LineShape[MOST_SHAPES];

    private int shapeCount;
    private long walks;
    private long walksInARow;
    private int end;

    JsonScanner(LogFormat format, String prefix) {
        super(format);
        this.prefix = prefix;
    }

    @Override
    public Field ownField(String name) {
        Field field = fields.get(name);
        if (field == null) {
            shapeCount = 0;
            field = prefix.isEmpty()
                    ? parser.field(name)
                    : new FirstHeld(parser.field(name), parser.field(prefix + name));
            field = Attribute.listOf(name) == null ? field : new FirstHeld(field, sourceField(name));
            fields.put(name, field);
        }
        return field;
    }

    @Override
    public Field sourceField(String name) {
        Field field = sources.get(name);
        if (field == null) {
            shapeCount = 0;
            String list = Attribute.listOf(name);
            if (list != null && !attributeLists.contains(parser.field(list))) {
                attributeLists.add(parser.field(list));
            }
            int bracket = name.endsWith("]") ? name.indexOf('[') : -1;
            if (bracket > 0) {
                field = new NamedItem(
                        parser.field(name.substring(0, bracket)), name.substring(bracket + 1, name.length() - 1));
            } else {
                field = list != null ? new Attribute(name, list, parser) : new JsonMember(parser.field(name));
            }
            field = prefix.isEmpty() ? field : new FirstHeld(field, new JsonMember(parser.field(prefix + name)));
            sources.put(name, field);
        }
        return field;
    }

    @Override
    public boolean hasFixedNames() {
        return false;
    }

    @Override
    public boolean isBrokenOff() {
        return first() == '{';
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
                        layout++;
                    } else if (hasAttributeList()) {
                        layout++;
                    }
                    walksInARow = 0;
                    return true;
                }
            }
        }
        return walk();
    }

    private boolean hasAttributeList() {
        for (int index = 0; index < attributeLists.size(); index++) {
            if (attributeLists.get(index).isList()) {
                return true;
            }
        }
        return false;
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
        layout++;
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

    /** The names of the current line, and of every line for which this was called before. */
    @Override
    public Collection<String> ownNames() {
        lister = lister != null ? lister : new JsonParser(line, true);
        lister.walk(null);
        List<String> names = new ArrayList<>();
        for (JsonField field : lister.fields) {
            names.add(field.name);
            if (!prefix.isEmpty() && field.name.startsWith(prefix)) {
                names.add(field.name.substring(prefix.length()));
            }
        }
        return names;
    }

    @Override
    protected Collection<String> heldNames() {
        lister = lister != null ? lister : new JsonParser(line, true);
        lister.walk(null);
        List<JsonField> lists = new ArrayList<>(lister.fields);
        lists.removeIf(field -> !field.isList());
        List<String> names = new ArrayList<>();
        for (JsonField field : lister.fields) {
            if (field.isHeld()
                    && !field.isObject()
                    && lists.stream().noneMatch(list -> list.from < field.from && field.from < list.to)) {
                names.add(field.name);
            }
        }
        return names;
    }

    @Override
    public Map<String, String> ownValues() {
        JsonParser all = new JsonParser(line, true);
        all.walk(null);
        Map<String, String> texts = new LinkedHashMap<>();
        for (JsonField field : all.fields) {
            if (field.isHeld() && !field.hasParts()) {
                texts.put(field.name, textOf(field));
            }
        }
        return texts;
    }
}
