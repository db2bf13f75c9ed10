package logtally.parse.json;

import logtally.core.bytes.Span;

/** An attribute of OpenTelemetry. Exporters write them as an object, and OTLP as a list of keys and typed values. */
final class Attribute extends JsonMember {
    static final String LIST = "attributes";
    static final String PREFIX = LIST + ".";

    private final Span key;
    private final JsonMember capitalised;
    private final JsonField list;

    private final Span item = new Span();
    private final JsonParser itemParser = new JsonParser(item, false);
    private final JsonField itemKey = itemParser.field("key");
    private final JsonField string = itemParser.field("value.stringValue");
    private final JsonField integer = itemParser.field("value.intValue");

    Attribute(String path, JsonParser parser) {
        super(parser.field(path));
        String name = path.substring(PREFIX.length());
        key = Span.of(name);
        capitalised = new JsonMember(parser.field("Attributes." + name));
        list = parser.field(LIST);
    }

    @Override
    public boolean isHeld() {
        return super.isHeld() || capitalised.isHeld() || findInList();
    }

    @Override
    public Span text() {
        if (findInList()) {
            return string.isHeld() ? string.text() : integer.text();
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
