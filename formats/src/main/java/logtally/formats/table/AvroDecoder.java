package logtally.formats.table;

import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.codec.ChunkInput;
import logtally.parse.spi.LineTime;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Writes the values of a block of Avro as JSON, with no object for any of them. A union is just its value. */
final class AvroDecoder {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_DECIMAL_BYTES = 1 << 10;
    private static final Map<String, Integer> TIMESTAMP_PLACES =
            Map.of("timestamp-millis", 3, "timestamp-micros", 6, "timestamp-nanos", 9);
    private static final String LOCAL = "local-";

    private final Schema schema;
    /** The field names of each record and the symbols of each enum, encoded as JSON strings. */
    private final IdentityHashMap<Schema, byte[][]> names = new IdentityHashMap<>();

    private final ValueTexts texts = new ValueTexts();
    private final ByteBuilder text = new ByteBuilder();
    private BinaryDecoder in = DecoderFactory.get().binaryDecoder(new byte[0], null);
    private int blockLength;

    AvroDecoder(String schemaText) throws IOException {
        try {
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(schemaText);
        } catch (RuntimeException e) {
            throw new IOException("its schema is malformed", e);
        }
    }

    void begin(ByteBuilder block) {
        blockLength = block.length();
        in = DecoderFactory.get().binaryDecoder(block.bytes(), 0, blockLength, in);
    }

    boolean isAtEnd() throws IOException {
        return in.isEnd();
    }

    /** A file of bare strings holds lines of text. */
    void appendLine(ByteBuilder into) throws IOException {
        try {
            if (schema.getType() == Schema.Type.STRING || schema.getType() == Schema.Type.BYTES) {
                int length = readText(in.readLong());
                into.append(text.bytes(), 0, length > 0 && text.bytes()[length - 1] == '\n' ? length - 1 : length);
            } else {
                append(schema, 0, into);
            }
        } catch (EOFException | AvroRuntimeException | IndexOutOfBoundsException | UnsupportedOperationException e) {
            // An EOFException must not pass for a cut in the file, whose block was all there.
            throw new IOException("a record does not fit the schema", e);
        }
        into.appendByte('\n');
    }

    private void append(Schema type, int depth, ByteBuilder into) throws IOException {
        if (depth > MAX_DEPTH || into.length() > ChunkInput.MAX_CHUNK) {
            throw new IOException("a record is too long or too deeply nested");
        }
        switch (type.getType()) {
            case RECORD:
                appendRecord(type, depth, into);
                break;
            case UNION:
                append(type.getTypes().get(in.readIndex()), depth + 1, into);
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
                appendWhole(type, in.readLong(), into);
                break;
            case FLOAT:
                float single = in.readFloat();
                appendFraction(Float.toString(single), Float.isFinite(single), into);
                break;
            case DOUBLE:
                double number = in.readDouble();
                appendFraction(Double.toString(number), Double.isFinite(number), into);
                break;
            case ENUM:
                into.append(namesOf(type)[in.readEnum()]);
                break;
            case BOOLEAN:
                into.append(Boolean.toString(in.readBoolean()));
                break;
            case NULL:
                into.append(ValueTexts.NULL);
                break;
        }
    }

    private byte[][] namesOf(Schema type) {
        return names.computeIfAbsent(
                type,
                named -> (named.getType() == Schema.Type.ENUM
                                ? named.getEnumSymbols().stream()
                                : named.getFields().stream().map(Schema.Field::name))
                        .map(ValueTexts::quoted)
                        .toArray(byte[][]::new));
    }

    private void appendRecord(Schema type, int depth, ByteBuilder into) throws IOException {
        byte[][] quoted = namesOf(type);
        into.appendByte('{');
        for (int field = 0; field < quoted.length; field++) {
            (field == 0 ? into : into.appendByte(',')).append(quoted[field]).appendByte(':');
            append(type.getFields().get(field).schema(), depth + 1, into);
        }
        into.appendByte('}');
    }

    private void appendItems(Schema type, int depth, ByteBuilder into) throws IOException {
        boolean isMap = type.getType() == Schema.Type.MAP;
        int start = into.appendByte(isMap ? '{' : '[').length();
        for (long count = in.readArrayStart(); count != 0; count = in.arrayNext()) { // A map is counted as an array is.
            for (long left = count; left > 0; left--) {
                if (into.length() > start) {
                    into.appendByte(',');
                }
                if (isMap) {
                    int length = readText(in.readLong());
                    ValueTexts.appendQuoted(text.bytes(), 0, length, into);
                    into.appendByte(':');
                }
                append(isMap ? type.getValueType() : type.getElementType(), depth + 1, into);
            }
        }
        into.appendByte(isMap ? '}' : ']');
    }

    private void appendBytes(Schema type, ByteBuilder into) throws IOException {
        int length = readText(type.getType() == Schema.Type.FIXED ? type.getFixedSize() : in.readLong());
        if (type.getLogicalType() instanceof LogicalTypes.Decimal && length > 0 && length <= MAX_DECIMAL_BYTES) {
            int scale = Math.min(((LogicalTypes.Decimal) type.getLogicalType()).getScale(), Short.MAX_VALUE);
            into.append(new BigDecimal(new BigInteger(text.bytes(), 0, length), scale).toPlainString());
        } else {
            ValueTexts.appendQuoted(text.bytes(), 0, length, into);
        }
    }

    /** The library would allocate whatever length damage claims. */
    private int readText(long length) throws IOException {
        if (length < 0 || length > blockLength) {
            throw new EOFException();
        }
        in.readFixed(text.clear().reserve((int) length), 0, (int) length);
        return (int) length;
    }

    private static void appendFraction(String text, boolean isFinite, ByteBuilder into) {
        into.append(isFinite ? text : '"' + text + '"');
    }

    private void appendWhole(Schema type, long value, ByteBuilder into) {
        String logical =
                type.getLogicalType() == null ? "" : type.getLogicalType().getName();
        Integer places = logical.isEmpty() ? null : TIMESTAMP_PLACES.get(logical.replace(LOCAL, ""));
        if (places != null) {
            long perSecond = (long) Math.pow(10, places);
            long nanos = Math.floorMod(value, perSecond) * (ValueTexts.NANOS_PER_SECOND / perSecond);
            int offset = logical.startsWith(LOCAL) ? LineTime.NO_OFFSET : ValueTexts.UTC;
            texts.appendTime(Math.floorDiv(value, perSecond), nanos, places, offset, into.appendByte('"'));
            into.appendByte('"');
        } else if (logical.equals("date")) {
            texts.appendDate(value, into.appendByte('"'));
            into.appendByte('"');
        } else {
            into.appendDecimal(value);
        }
    }
}
