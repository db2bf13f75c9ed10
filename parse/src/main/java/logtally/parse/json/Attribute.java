package logtally.parse.json;

import java.util.List;
import logtally.core.bytes.Span;
import logtally.parse.field.FirstHeld;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** An attribute of OpenTelemetry. Exporters write them as an object, and OTLP as a list of keys and typed values. */
final class Attribute extends JsonMember {
    private static final List<String> LISTS = List.of("attributes", "resource.attributes", "scope.attributes");

    private final Span key;
    private final JsonMember capitalised;
    private final JsonField list;

    private final Span item = new Span();
    private final JsonParser itemParser = new JsonParser(item, false);
    private final JsonField itemKey = itemParser.field("key");
    private final Field itemValue = new FirstHeld(
            itemParser.field("value.stringValue"),
            itemParser.field("value.intValue"),
            itemParser.field("value.doubleValue"),
            itemParser.field("value.boolValue"));

    Attribute(String path, String listPath, JsonParser parser) {
        super(parser.field(path));
        String name = path.substring(listPath.length() + 1);
        key = Span.of(name);
        capitalised = new JsonMember(parser.field(Character.toUpperCase(path.charAt(0)) + path.substring(1)));
        list = parser.field(listPath);
    }

    /** The path of the list in which a path names an attribute by its key; or null. */
    static @Nullable String listOf(String path) {
        for (String list : LISTS) {
            int key = list.length() + 1;
            if (path.startsWith(list + ".") && key < path.length() && !Values.isDigit(path.charAt(key))) {
                return list;
            }
        }
        return null;
    }

    @Override
    public boolean isHeld() {
        return super.isHeld() || capitalised.isHeld() || findInList();
    }

    @Override
    public Span text() {
        if (findInList()) {
            return itemValue.text();
        }
        return super.isHeld() ? super.text() : capitalised.text();
    }

    private boolean findInList() {
        if (!list.isList()) {
            return false;
        }
        Span items = list.text();
        for (int at = items.from; at >= 0 && at < items.to - 1; ) {
            item.set(items.bytes, at + 1, items.to - 1);
            at = itemParser.walk(null);
            if (itemKey.text().contentEquals(key)) {
                return true;
            }
        }
        return false;
    }
}
