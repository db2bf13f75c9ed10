package logtally.parse.json;

import logtally.core.bytes.Span;

/** The value of the item with a given name in a list of names and values, asked for as {@code headers[user-agent]}. */
final class NamedItem extends JsonMember {
    private final JsonField list;
    private final String name;
    private final Span item = new Span();
    private final JsonParser itemParser = new JsonParser(item, false);
    private final JsonField itemName = itemParser.field("name");
    private final JsonField itemValue = itemParser.field("value");

    NamedItem(JsonField list, String name) {
        super(list);
        this.list = list;
        this.name = name;
    }

    /** The first of that name, in any case. */
    @Override
    public Span text() {
        Span items = list.text();
        for (int at = items.from; list.isList() && at >= 0 && at < items.to - 1; ) {
            item.set(items.bytes, at + 1, items.to - 1);
            at = itemParser.walk(null);
            if (itemName.text().length() == name.length()
                    && itemName.text().toString().equalsIgnoreCase(name)) {
                return itemValue.text();
            }
        }
        return value;
    }
}
