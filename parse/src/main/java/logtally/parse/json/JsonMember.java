package logtally.parse.json;

import logtally.core.bytes.Span;
import logtally.parse.spi.Field;

/** The value at a path that a shape names, unless it is an object. */
class JsonMember extends Field {
    private final JsonField field;

    JsonMember(JsonField field) {
        this.field = field;
    }

    @Override
    public final boolean isAlwaysHeld() {
        return false;
    }

    @Override
    public boolean isHeld() {
        return field.isHeld() && !field.isObject();
    }

    @Override
    public final boolean isList() {
        return field.isList();
    }

    @Override
    public Span text() {
        return field.isObject() ? value.setNone() : field.text();
    }
}
