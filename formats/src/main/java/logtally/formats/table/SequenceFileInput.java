package logtally.formats.table;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.codec.FileSignature;
import logtally.formats.codec.RawBlocks;
import org.jspecify.annotations.Nullable;

/** The records of a SequenceFile as text. Hadoop's own reader needs a file that it can seek in, and Hadoop loaded. */
public final class SequenceFileInput extends ContainerInput {

    private static final String CODEC_PACKAGE = "org.apache.hadoop.io.compress.";
    private static final Map<String, Codec> CODECS = Map.of(
            "DefaultCodec", Codec.DEFLATE,
            "DeflateCodec", Codec.DEFLATE,
            "GzipCodec", Codec.GZIP,
            "BZip2Codec", Codec.BZIP2,
            "ZStandardCodec", Codec.ZSTD,
            "SnappyCodec", Codec.HADOOP,
            "Lz4Codec", Codec.HADOOP);
    /** Four such bytes precede a sync marker. No record or block begins with this byte. */
    private static final int BEFORE_MARKER = 0xFF;

    private final ByteBuilder stored = new ByteBuilder();
    private final ByteBuilder unpacked = new ByteBuilder();
    private final ByteBuilder[] parts = {new ByteBuilder(), new ByteBuilder(), new ByteBuilder(), new ByteBuilder()};
    private Writable keyType = Writable.NULL;
    private Writable valueType = Writable.NULL;
    private @Nullable Codec codec;
    private boolean hasBlocks;

    public SequenceFileInput(Source source, InputStream in) {
        super("SequenceFile", source, in);
    }

    @Override
    void readHeader() throws IOException {
        readFully(in, FileSignature.SEQUENCE_FILE.length(), stored);
        keyType = typeNamed(readText());
        valueType = typeNamed(readText());
        boolean isPacked = in.readBoolean();
        hasBlocks = in.readBoolean();
        if (isPacked) {
            String name = readText();
            codec = CODECS.get(name.replace(CODEC_PACKAGE, ""));
            if (codec == null) {
                throw refusal("is packed with " + name);
            }
        }
        for (int metadata = in.readInt(); metadata > 0; metadata--) {
            readText();
            readText();
        }
    }

    private Writable typeNamed(String name) {
        Writable type = Writable.named(name);
        if (type == null) {
            throw refusal("holds objects of the class " + name);
        }
        return type;
    }

    private String readText() throws IOException {
        return readFully(in, readVariable(), stored).toString();
    }

    private long readVariable() throws IOException {
        byte[] bytes = new byte[1 + Long.BYTES];
        bytes[0] = in.readByte();
        in.readFully(bytes, 1, Writable.bytesAfter(bytes[0]));
        return Writable.variable(ByteBuffer.wrap(bytes));
    }

    @Override
    boolean convertRecords(ByteBuilder into) throws IOException {
        in.mark(1);
        int first = in.read();
        in.reset();
        try {
            if (first == BEFORE_MARKER) {
                in.readInt();
                checkMarker();
                // A marker is written only with the block that follows it. Among records, one may come last.
                if (hasBlocks && isAtEndOfFile()) {
                    throw new EOFException();
                }
            } else if (first >= 0 && hasBlocks) {
                convertBlock(into);
            } else if (first >= 0) {
                convertRecord(into);
            }
        } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("a record's lengths do not agree", e);
        }
        return first >= 0;
    }

    private void convertRecord(ByteBuilder into) throws IOException {
        int length = in.readInt();
        int keyLength = in.readInt();
        byte[] record = readFully(in, length, stored).bytes();
        ByteBuffer value = ByteBuffer.wrap(record, keyLength, length - keyLength);
        if (codec != null) {
            RawBlocks.unpack(codec, record, keyLength, length, unpacked);
            value = ByteBuffer.wrap(unpacked.bytes(), 0, unpacked.length());
        }
        appendLine(ByteBuffer.wrap(record, 0, keyLength), value, into);
    }

    private void convertBlock(ByteBuilder into) throws IOException {
        long records = readVariable();
        ByteBuffer keyLengths = readPart(parts[0]);
        ByteBuffer keys = readPart(parts[1]);
        ByteBuffer valueLengths = readPart(parts[2]);
        ByteBuffer values = readPart(parts[3]);
        for (long left = records; left > 0; left--) {
            keys.limit(keys.position() + (int) Writable.variable(keyLengths));
            values.limit(values.position() + (int) Writable.variable(valueLengths));
            appendLine(keys, values, into);
        }
        if (keyLengths.hasRemaining() || keys.limit() != parts[1].length() || values.limit() != parts[3].length()) {
            throw new IOException("a block does not hold the records that it counts");
        }
    }

    private ByteBuffer readPart(ByteBuilder part) throws IOException {
        if (codec == null) {
            throw new IOException("it has blocks but no codec");
        }
        readFully(in, readVariable(), stored);
        RawBlocks.unpack(codec, stored.bytes(), 0, stored.length(), part);
        return ByteBuffer.wrap(part.bytes(), 0, part.length());
    }

    /** Flume's key is the time of writing, and a job's may be an offset. Beside text, neither is part of the line. */
    private void appendLine(ByteBuffer key, ByteBuffer value, ByteBuilder into) throws IOException {
        int start = into.length();
        if (keyType.isText() || !valueType.isText()) {
            keyType.appendText(key, into);
        }
        key.position(key.limit());
        if (valueType != Writable.NULL && (into.length() > start || keyType == Writable.TEXT)) {
            into.appendByte('\t');
        }
        valueType.appendText(value, into);
        if (into.length() == start || into.bytes()[into.length() - 1] != '\n') {
            into.appendByte('\n');
        }
    }
}
