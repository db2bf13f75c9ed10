package logtally.formats.read;

import java.util.ArrayList;
import java.util.List;

/** One type of an Avro schema, with what is needed to write its values as JSON. */
final class AvroType {
    enum Kind {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING,
        RECORD,
        ENUM,
        ARRAY,
        MAP,
        UNION,
        FIXED
    }

    /** The logical types that change how a value is written. */
    enum Meaning {
        PLAIN,
        DATE,
        INSTANT,
        LOCAL_TIME,
        DECIMAL
    }

    final Kind kind;
    /** The types of a record's fields, a union's branches, or the one of an array's or map's items. */
    final List<AvroType> parts = new ArrayList<>();
    /** A record's names or an enum's symbols, as JSON strings. */
    final List<byte[]> names = new ArrayList<>();

    Meaning meaning = Meaning.PLAIN;
    /** How many decimal places a decimal has, or a timestamp's seconds. */
    int scale;
    /** Of a fixed. */
    int size;

    AvroType(Kind kind) {
        this.kind = kind;
    }
}
