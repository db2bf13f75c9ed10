package logtally.parse.json;

import logtally.core.bytes.Span;
import logtally.parse.spi.Field;

/** The value at a path that a {@link KnownShape} names, unless it is an object. */
class Member extends Field {
    private final JsonField field;

    Member(JsonField field) {
        this.field = field;
    }

    static Member at(String path, JsonParser parser) {
        return path.startsWith(Attribute.PREFIX) ? new Attribute(path, parser) : new Member(parser.field(path));
    }

    boolean isHeld() {
        return field.isHeld() && !field.isObject();
    }

    final boolean isArray() {
        return field.isArray();
    }

    @Override
    public Span text() {
        return field.isObject() ? value.setNone() : field.text();
    }
}
