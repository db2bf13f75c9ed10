package logtally.formats.table;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.codec.FileSignature;
import logtally.formats.codec.RawBlocks;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container as JSON lines. */
public final class AvroInput extends ContainerInput {

    private static final Map<String, Codec> ARCHIVES =
            Map.of("bzip2", Codec.BZIP2, "xz", Codec.XZ, "zstandard", Codec.ZSTD);

    private final ByteBuilder stored = new ByteBuilder();
    private final ByteBuilder unpacked = new ByteBuilder();
    private @Nullable AvroDecoder decoder;
    private String codec = "null";
    private long leftInBlock;

    public AvroInput(Source source, InputStream in) {
        super("Avro file", source, in);
    }

    @Override
    void readHeader() throws IOException {
        readFully(in, FileSignature.AVRO.length(), stored);
        String schemaText = "";
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                readLong(); // The size of these entries.
            }
            for (long left = Math.abs(count); left > 0; left--) {
                String key = readText();
                String value = readText();
                schemaText = key.equals("avro.schema") ? value : schemaText;
                codec = key.equals("avro.codec") ? value : codec;
            }
        }
        decoder = new AvroDecoder(schemaText);
    }

    private String readText() throws IOException {
        return readFully(in, readLong(), stored).toString();
    }

    private long readLong() throws IOException {
        return DecoderFactory.get().directBinaryDecoder(in, null).readLong();
    }

    @Override
    boolean convertRecords(ByteBuilder into) throws IOException {
        AvroDecoder decoder = requireNonNull(this.decoder);
        for (; leftInBlock > 0 && into.length() < STEP; leftInBlock--) {
            decoder.appendLine(into);
        }
        if (leftInBlock > 0 || into.length() > 0) {
            return true;
        }
        if (!decoder.isAtEnd()) {
            throw new IOException("a block holds more than the records that it counts");
        }
        if (!hasMore(in)) {
            return false;
        }
        long records = readLong();
        readFully(in, readLong(), stored);
        checkMarker();
        decoder.begin(unpack());
        leftInBlock = checkedLength(records);
        return true;
    }

    private ByteBuilder unpack() throws IOException {
        Codec archive = ARCHIVES.get(codec);
        if (archive != null) {
            RawBlocks.unpack(archive, stored.bytes(), 0, stored.length(), unpacked);
        } else if (codec.equals("deflate")) {
            inflate();
        } else if (codec.equals("snappy")) {
            unpackSnappy();
        } else if (codec.equals("null")) {
            return stored;
        } else {
            throw refusal("is packed with " + codec);
        }
        return unpacked;
    }

    private void inflate() throws IOException {
        Inflater inflater = new Inflater(/* nowrap= */ true);
        try {
            InputStream block = new ByteArrayInputStream(stored.bytes(), 0, stored.length());
            RawBlocks.readAll(new InflaterInputStream(block, inflater, stored.length() + 1), unpacked);
        } catch (IOException e) {
            throw new IOException("a block is not deflate: " + e.getMessage(), e);
        } finally {
            inflater.end();
        }
    }

    private void unpackSnappy() throws IOException {
        int length = checkedLength(stored.length() - (long) Integer.BYTES);
        RawBlocks.snappy(stored.bytes(), length, MAX_CHUNK, unpacked);
        CRC32 checksum = new CRC32();
        checksum.update(unpacked.bytes(), 0, unpacked.length());
        if (ByteBuffer.wrap(stored.bytes()).getInt(length) != (int) checksum.getValue()) {
            throw new IOException("a block's checksum is wrong");
        }
    }
}
