package logtally.parse.json;

import logtally.core.bytes.Span;
import logtally.parse.spi.Field;
import logtally.parse.text.Escapes;

/** A value as it stands in the line, quotes and all. It is decoded only when it is looked at. */
final class JsonField extends Field {
    private static final int ABSENT = -1;

    final String name;
    int from = ABSENT;
    int to;

    private final Span line;
    private final Escapes escapes = Escapes.ofJson();

    JsonField(String name, Span line) {
        this.name = name;
        this.line = line;
    }

    void set(int newFrom, int newTo) {
        from = newFrom;
        to = newTo;
    }

    void clear() {
        from = ABSENT;
    }

    @Override
    public boolean isAlwaysHeld() {
        return false;
    }

    @Override
    public boolean isHeld() {
        return from != ABSENT;
    }

    boolean isObject() {
        return from != ABSENT && line.bytes[from] == '{';
    }

    @Override
    public boolean isList() {
        return from != ABSENT && line.bytes[from] == '[';
    }

    /** Whether it is an object or an array with something in it. */
    boolean hasParts() {
        byte[] bytes = line.bytes;
        return (bytes[from] == '{' || bytes[from] == '[') && Tokens.skipSpace(bytes, from + 1, to) < to - 1;
    }

    @Override
    public Span text() {
        byte[] bytes = line.bytes;
        if (from == ABSENT || bytes[from] == 'n') {
            return value.setNone();
        }
        return bytes[from] == '"' ? Tokens.text(bytes, from, to, escapes, value) : value.set(bytes, from, to);
    }
}
