package logtally.formats.table;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.ColumnType;

/** Steps through the values of one {@link TableNode} in a row group. Those of a nested one are spelled as JSON. */
abstract class ColumnValues {
    static final int NULL = -1;
    /** A value that has no place in a dictionary. */
    static final int UNCODED = -2;
    /** The same as the last value. */
    static final int REPEATED = -3;

    final ColumnType type;
    private final ByteBuilder text = new ByteBuilder();

    ColumnValues(ColumnType type) {
        this.type = type;
    }

    /**
     * Moves to the next value, which is at this place in the {@linkplain TableFile.Group#nextRows current rows}. Returns
     * its place in the column's dictionary, or one of the constants.
     */
    abstract int next(int place);

    /** The current value. Must be called once for a nested one, unless that is null. */
    abstract void append(ByteBuilder out);

    /** Moves to the next value, and appends it as JSON. */
    final void appendJson(int place, ByteBuilder out) {
        if (next(place) == NULL) {
            out.append(ValueTexts.NULL);
        } else if (type.isNested() || type == ColumnType.BOOLEAN) {
            append(out);
        } else {
            append(text.clear());
            if (type.isNumber() && ValueTexts.isJsonNumber(text.bytes(), 0, text.length())) {
                out.append(text.bytes(), 0, text.length());
            } else {
                ValueTexts.appendQuoted(text.bytes(), 0, text.length(), out);
            }
        }
    }

    /** Moves to the next value, and appends it as the name of a member of JSON. */
    final void appendName(int place, ByteBuilder out) {
        text.clear();
        if (next(place) != NULL) {
            append(text);
        }
        ValueTexts.appendQuoted(text.bytes(), 0, text.length(), out);
        out.appendByte(':');
    }

    /** A struct with some of its members. */
    static class Struct extends ColumnValues {
        private final List<byte[]> names = new ArrayList<>();
        final List<ColumnValues> members = new ArrayList<>();
        private int place;

        Struct() {
            super(ColumnType.STRUCT);
        }

        final void add(String name, ColumnValues member) {
            names.add(ValueTexts.quoted(name));
            members.add(member);
        }

        @Override
        int next(int newPlace) {
            place = newPlace;
            return UNCODED;
        }

        @Override
        final void append(ByteBuilder out) {
            out.appendByte('{');
            for (int index = 0; index < members.size(); index++) {
                (index == 0 ? out : out.appendByte(','))
                        .append(names.get(index))
                        .appendByte(':');
                members.get(index).appendJson(place, out);
            }
            out.appendByte('}');
        }
    }
}
