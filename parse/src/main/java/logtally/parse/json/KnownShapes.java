package logtally.parse.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.parse.field.CommonNames;

/** Gives the common names to JSON lines from the {@link ShapeTable}. It goes line by line, since a file may mix shapes. */
final class KnownShapes {
    static final List<String> NAMES = names();

    private KnownShapes() {}

    private static List<String> names() {
        List<String> names = new ArrayList<>(CommonNames.ALL);
        names.addAll(List.of("level", "logger", "thread", "message", "exception", "root_cause", "program", "pid"));
        return names;
    }

    /** The best first. */
    static List<StandIn> standIns(String name, JsonParser parser) {
        List<StandIn> standIns = new ArrayList<>();
        Member inHit = new Member(parser.field(ShapeTable.HIT_PREFIX + name));
        standIns.add(new StandIn(inHit, inHit, new JsonField[] {parser.field(ShapeTable.HIT_MARK)}));
        standIns.addAll(standIns(name, parser, ShapeTable.ROWS));
        return standIns;
    }

    private static List<StandIn> standIns(String name, JsonParser parser, List<KnownShape> shapes) {
        List<StandIn> standIns = new ArrayList<>();
        for (KnownShape shape : shapes) {
            shape.addStandIns(name, parser, standIns);
        }
        return standIns;
    }

    /** The names that their shapes give to these valid lines, with a value of each. {@code listed} has all their paths. */
    static Map<String, String> addedValues(List<Span> lines, List<JsonField> listed) {
        Set<String> paths = new LinkedHashSet<>();
        for (JsonField field : listed) {
            paths.add(field.name);
        }
        Span line = new Span();
        JsonParser parser = new JsonParser(line, false);
        Map<String, NamedField> fields = fieldsWithin(paths, parser);
        Map<String, String> values = new LinkedHashMap<>();
        for (int index = 0; index < lines.size() && values.size() < fields.size(); index++) {
            line.set(lines.get(index));
            parser.walk(null);
            for (Map.Entry<String, NamedField> field : fields.entrySet()) {
                if (field.getValue().isStoodInFor()) {
                    Span text = field.getValue().text();
                    values.putIfAbsent(field.getKey(), Printable.decode(text.bytes, text.from, text.to));
                }
            }
        }
        return values;
    }

    /** Every JSON file is asked for its names, so nothing is made for the paths that it lacks. */
    private static Map<String, NamedField> fieldsWithin(Set<String> paths, JsonParser parser) {
        List<KnownShape> shapes = new ArrayList<>();
        for (KnownShape shape : ShapeTable.ROWS) {
            shapes.add(shape.within(paths));
        }
        Map<String, NamedField> fields = new LinkedHashMap<>();
        for (String name : NAMES) {
            List<StandIn> standIns = standIns(name, parser, shapes);
            if (!standIns.isEmpty()) {
                fields.put(name, new NamedField(parser.field(name), standIns));
            }
        }
        for (String path : paths) {
            if (path.startsWith(ShapeTable.HIT_PREFIX)) {
                String name = path.substring(ShapeTable.HIT_PREFIX.length());
                fields.put(name, new NamedField(parser.field(name), standIns(name, parser)));
            }
        }
        return fields;
    }
}
