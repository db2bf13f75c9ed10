package logtally.formats.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** The classes of Hadoop whose stored form is read. */
enum Writable {
    NULL("NullWritable"),
    TEXT("Text"),
    BYTES("BytesWritable"),
    INT("IntWritable"),
    LONG("LongWritable"),
    VARIABLE_INT("VIntWritable"),
    VARIABLE_LONG("VLongWritable"),
    FLOAT("FloatWritable"),
    DOUBLE("DoubleWritable");

    /** A variable-length number from here up is its first byte. Below, that byte tells the length and the sign. */
    private static final int SMALLEST_SINGLE = -112;

    private static final int SMALLEST_OF_POSITIVE = -120;

    private final String className;

    Writable(String name) {
        className = "org.apache.hadoop.io." + name;
    }

    static @Nullable Writable named(String name) {
        for (Writable type : values()) {
            if (type.className.equals(name)) {
                return type;
            }
        }
        return null;
    }

    boolean isText() {
        return this == TEXT || this == BYTES;
    }

    /** Uses up the buffer, which holds one value. */
    void appendText(ByteBuffer stored, ByteBuilder into) throws IOException {
        if (isText()) {
            long length = this == TEXT ? variable(stored) : stored.getInt();
            if (length == stored.remaining()) {
                int offset = stored.arrayOffset();
                into.append(stored.array(), offset + stored.position(), offset + stored.limit());
                stored.position(stored.limit());
                return;
            }
        } else {
            appendNumber(stored, into);
            if (!stored.hasRemaining()) {
                return;
            }
        }
        throw new IOException("a record's lengths do not agree");
    }

    private void appendNumber(ByteBuffer stored, ByteBuilder into) {
        if (this == FLOAT || this == DOUBLE) {
            into.append(this == FLOAT ? Float.toString(stored.getFloat()) : Double.toString(stored.getDouble()));
        } else if (this != NULL) {
            into.appendDecimal(this == INT ? stored.getInt() : this == LONG ? stored.getLong() : variable(stored));
        }
    }

    /** How many more bytes a variable-length number has after this one. */
    static int bytesAfter(byte first) {
        return Math.max(0, (first < SMALLEST_OF_POSITIVE ? SMALLEST_OF_POSITIVE : SMALLEST_SINGLE) - first);
    }

    static long variable(ByteBuffer stored) {
        byte first = stored.get();
        long value = first >= SMALLEST_SINGLE ? first : 0;
        for (int left = bytesAfter(first); left > 0; left--) {
            value = (value << Byte.SIZE) | (stored.get() & 0xFF);
        }
        return first < SMALLEST_OF_POSITIVE ? ~value : value;
    }
}
