package logtally.formats.read;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.query.Period;
import logtally.formats.read.AvroType.Kind;
import logtally.formats.read.AvroType.Meaning;

/** Writes the values of a block of Avro as JSON, with no object for any of them. A union is just its value. */
final class AvroDecoder {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_DECIMAL_BYTES = 1 << 10;
    private static final byte[] NULL = "null".getBytes(US_ASCII);
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final byte[] CONTROL = "\\u00".getBytes(US_ASCII);
    private static final long QUOTES = Bytes.repeated('"');
    private static final long BACKSLASHES = Bytes.repeated('\\');
    private static final long SPACES = Bytes.repeated(' ');
    private static final int SECONDS_PER_HOUR = 3600;
    private static final int SECONDS_PER_MINUTE = 60;

    private byte[] bytes = new byte[0];
    private int at;
    private int end;
    private long lastDay = Long.MIN_VALUE;
    private byte[] lastDate = new byte[0];

    void begin(ByteBuilder block) {
        bytes = block.bytes();
        at = 0;
        end = block.length();
    }

    boolean isAtEnd() {
        return at == end;
    }

    /** A file of bare strings holds lines of text. */
    void appendLine(AvroType type, ByteBuilder into) throws IOException {
        if (type.kind == Kind.STRING || type.kind == Kind.BYTES) {
            int from = take(readLong());
            into.append(bytes, from, at > from && bytes[at - 1] == '\n' ? at - 1 : at);
        } else {
            append(type, 0, into);
        }
        into.appendByte('\n');
    }

    private void append(AvroType type, int depth, ByteBuilder into) throws IOException {
        if (depth > MAX_DEPTH || into.length() > ChunkInput.MAX_CHUNK) {
            throw new IOException("a record is too long or too deeply nested");
        }
        switch (type.kind) {
            case RECORD:
                appendRecord(type, depth, into);
                break;
            case UNION:
                append(type.parts.get(readIndex(type.parts.size())), depth + 1, into);
                break;
            case ARRAY:
            case MAP:
                appendItems(type, depth, into);
                break;
            case STRING:
            case BYTES:
            case FIXED:
                appendBytes(type, into);
                break;
            case INT:
            case LONG:
                appendWhole(type, readLong(), into);
                break;
            case FLOAT:
                float single = Float.intBitsToFloat((int) Bytes.word(bytes, take(Float.BYTES)));
                appendFraction(Float.toString(single), Float.isFinite(single), into);
                break;
            case DOUBLE:
                double number = Double.longBitsToDouble(Bytes.word(bytes, take(Double.BYTES)));
                appendFraction(Double.toString(number), Double.isFinite(number), into);
                break;
            case ENUM:
                into.append(type.names.get(readIndex(type.names.size())));
                break;
            case BOOLEAN:
                into.append(bytes[take(1)] == 0 ? FALSE : TRUE);
                break;
            case NULL:
                into.append(NULL);
                break;
        }
    }

    private void appendRecord(AvroType type, int depth, ByteBuilder into) throws IOException {
        into.appendByte('{');
        for (int field = 0; field < type.parts.size(); field++) {
            if (field > 0) {
                into.appendByte(',');
            }
            append(
                    type.parts.get(field),
                    depth + 1,
                    into.append(type.names.get(field)).appendByte(':'));
        }
        into.appendByte('}');
    }

    private void appendItems(AvroType type, int depth, ByteBuilder into) throws IOException {
        boolean isMap = type.kind == Kind.MAP;
        int start = into.appendByte(isMap ? '{' : '[').length();
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                readLong(); // The size of these items.
            }
            for (long left = Math.abs(count); left > 0; left--) {
                if (into.length() > start) {
                    into.appendByte(',');
                }
                if (isMap) {
                    int key = take(readLong());
                    appendQuoted(bytes, key, at, into);
                    into.appendByte(':');
                }
                append(type.parts.get(0), depth + 1, into);
            }
        }
        into.appendByte(isMap ? '}' : ']');
    }

    private void appendBytes(AvroType type, ByteBuilder into) throws IOException {
        int from = take(type.kind == Kind.FIXED ? type.size : readLong());
        if (type.meaning == Meaning.DECIMAL && at > from && at - from <= MAX_DECIMAL_BYTES) {
            into.append(new BigDecimal(new BigInteger(bytes, from, at - from), type.scale).toPlainString());
        } else {
            appendQuoted(bytes, from, at, into);
        }
    }

    /** Bytes over 127 stay as they are, whether or not they are UTF-8. */
    static void appendQuoted(byte[] text, int from, int to, ByteBuilder into) {
        into.appendByte('"');
        int copied = from;
        int next = from;
        while (next < to) {
            long word = Bytes.word(text, next);
            long marks = Bytes.firstMatch(word, QUOTES)
                    | Bytes.firstMatch(word, BACKSLASHES)
                    | Bytes.firstBelow(word, SPACES);
            next += Bytes.firstMarked(marks);
            if (marks != 0 && next < to) {
                appendEscape(text[next], into.append(text, copied, next));
                copied = ++next;
            }
        }
        into.append(text, copied, to).appendByte('"');
    }

    private static void appendEscape(byte b, ByteBuilder into) {
        if (b >= ' ') {
            into.appendByte('\\').appendByte(b);
        } else {
            into.append(CONTROL).appendByte('0' + (b >> 4)).appendByte(Character.forDigit(b & 0xF, 16));
        }
    }

    private static void appendFraction(String text, boolean isFinite, ByteBuilder into) {
        into.append(isFinite ? text : '"' + text + '"');
    }

    private void appendWhole(AvroType type, long value, ByteBuilder into) {
        if (type.meaning == Meaning.PLAIN) {
            into.appendDecimal(value);
        } else if (type.meaning == Meaning.DATE) {
            into.appendByte('"').append(dateOf(value)).appendByte('"');
        } else {
            appendTimestamp(type, value, into);
        }
    }

    private void appendTimestamp(AvroType type, long value, ByteBuilder into) {
        long perSecond = (long) Math.pow(10, type.scale);
        long seconds = Math.floorDiv(value, perSecond);
        long clock = Math.floorMod(seconds, (long) Period.SECONDS_PER_DAY);
        into.appendByte('"').append(dateOf(Math.floorDiv(seconds, (long) Period.SECONDS_PER_DAY)));
        appendAfter('T', clock / SECONDS_PER_HOUR, 100, into);
        appendAfter(':', clock % SECONDS_PER_HOUR / SECONDS_PER_MINUTE, 100, into);
        appendAfter(':', clock % SECONDS_PER_MINUTE, 100, into);
        appendAfter('.', Math.floorMod(value, perSecond), perSecond, into);
        if (type.meaning == Meaning.INSTANT) {
            into.appendByte('Z');
        }
        into.appendByte('"');
    }

    /** With leading zeros: the 1 that adding the power of ten puts in front becomes the separator. */
    private static void appendAfter(char separator, long value, long powerOfTen, ByteBuilder into) {
        int start = into.length();
        into.appendDecimal(powerOfTen + value).bytes()[start] = (byte) separator;
    }

    private byte[] dateOf(long day) {
        if (day != lastDay) {
            lastDay = day;
            lastDate = LocalDate.ofEpochDay(day).toString().getBytes(US_ASCII);
        }
        return lastDate;
    }

    /** Passes over so many bytes, and returns where they start. */
    private int take(long length) throws IOException {
        if (length < 0 || length > end - at) {
            throw doesNotFit();
        }
        at += (int) length;
        return at - (int) length;
    }

    private int readIndex(int count) throws IOException {
        long index = readLong();
        if (index < 0 || index >= count) {
            throw doesNotFit();
        }
        return (int) index;
    }

    private long readLong() throws IOException {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE && at < end; shift += 7) {
            byte next = bytes[at++];
            bits |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return unzigzag(bits);
            }
        }
        throw doesNotFit();
    }

    static long unzigzag(long bits) {
        return bits >>> 1 ^ -(bits & 1);
    }

    private static IOException doesNotFit() {
        return new IOException("a record does not fit the schema");
    }
}
