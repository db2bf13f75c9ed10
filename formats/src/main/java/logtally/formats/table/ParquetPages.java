package logtally.formats.table;

import com.github.luben.zstd.Zstd;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.formats.codec.Codec;
import logtally.formats.codec.RawBlocks;
import logtally.formats.storage.BulkInput;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read a few at a time and unpacked. */
final class ParquetPages {
    /** Reads grow from the first to the second, since a file's head needs little and a remote store is slow to start. */
    private static final int FIRST_READ = 128 << 10;

    private static final int LONGEST_READ = 4 << 20;
    private static final int LARGEST_PAGE = 1 << 30;

    private final TableFile file;
    private final ColumnMetaData chunk;
    private final InputStream in = new Chunk();
    private final ColumnDescriptor column;

    /** Of the current page. */
    ParquetRuns repetitions = ParquetRuns.zeros();

    ParquetRuns definitions = repetitions;

    /** The page's places in the {@link #dictionary}; null if it has {@link #values} of its own. */
    @Nullable
    ParquetRuns ids;

    @Nullable
    Dictionary dictionary;

    @Nullable
    ValuesReader values;

    ParquetPages(TableFile file, ColumnMetaData chunk, ColumnDescriptor column) {
        this.column = column;
        this.file = file;
        this.chunk = chunk;
    }

    /** Some writers give 0 for a page that a chunk lacks. */
    static long startOf(ColumnMetaData chunk) {
        long dictionary = chunk.dictionary_page_offset;
        return dictionary > 0 && (dictionary < chunk.data_page_offset || chunk.data_page_offset == 0)
                ? dictionary
                : chunk.data_page_offset;
    }

    /** Moves to the next page of values, and returns how many it has, nulls included. */
    int next() throws IOException {
        while (true) {
            PageHeader header = Util.readPageHeader(in);
            byte[] stored = stored(header);
            if (header.type == PageType.DATA_PAGE) {
                return open(header.data_page_header, unpack(stored, 0, header));
            } else if (header.type == PageType.DATA_PAGE_V2) {
                return open(header.data_page_header_v2, stored, header);
            } else if (header.type == PageType.DICTIONARY_PAGE) {
                readDictionary(header.dictionary_page_header.num_values, unpack(stored, 0, header));
            }
        }
    }

    private void readDictionary(int count, ByteBuffer page) throws IOException {
        if (count > page.remaining()) {
            throw new IOException("a dictionary has fewer values than it counts");
        }
        dictionary =
                Encoding.PLAIN.initDictionary(column, new DictionaryPage(BytesInput.from(page), count, Encoding.PLAIN));
    }

    private int open(DataPageHeader header, ByteBuffer page) throws IOException {
        repetitions = levels(column.getMaxRepetitionLevel(), header.repetition_level_encoding.name(), page);
        definitions = levels(column.getMaxDefinitionLevel(), header.definition_level_encoding.name(), page);
        return openValues(header.encoding.name(), header.num_values, page);
    }

    private ParquetRuns levels(int greatest, String encoding, ByteBuffer page) {
        if (greatest > 0 && !encoding.equals(Encoding.RLE.name())) {
            throw file.refusal("has the obsolete encoding " + encoding + "; write it again with a newer program");
        }
        return ParquetRuns.ofLevels(greatest, page, greatest == 0 ? 0 : page.getInt());
    }

    /** Its levels are never packed. */
    private int open(DataPageHeaderV2 header, byte[] stored, PageHeader sizes) throws IOException {
        ByteBuffer page = ByteBuffer.wrap(stored, 0, sizes.compressed_page_size);
        repetitions = ParquetRuns.ofLevels(column.getMaxRepetitionLevel(), page, header.repetition_levels_byte_length);
        definitions = ParquetRuns.ofLevels(column.getMaxDefinitionLevel(), page, header.definition_levels_byte_length);
        return openValues(
                header.encoding.name(),
                header.num_values,
                header.is_compressed ? unpack(stored, page.position(), sizes) : page);
    }

    private int openValues(String named, int count, ByteBuffer page) throws IOException {
        Encoding encoding = Encoding.valueOf(named);
        ids = null;
        if (encoding.usesDictionary()) {
            ids = new ParquetRuns(page.hasRemaining() ? page.get() : 0, page, page.remaining());
        } else {
            ValuesReader previous = values;
            values = encoding.getValuesReader(column, ValuesType.VALUES);
            values.initFromPage(count, ByteBufferInputStream.wrap(page));
            // parquet-mr before 1.8 let a page's first text share its start with the last of the page before.
            if (values instanceof RequiresPreviousReader && previous instanceof RequiresPreviousReader) {
                ((RequiresPreviousReader) values).setPreviousReader(previous);
            }
        }
        return count;
    }

    /** Reads the page's stored bytes into an array with spare bytes at its end. */
    private byte[] stored(PageHeader page) throws IOException {
        if (page.compressed_page_size > chunk.total_compressed_size || page.uncompressed_page_size > LARGEST_PAGE) {
            throw new IOException("a page is longer than it may be");
        }
        byte[] stored = new byte[page.compressed_page_size + Bytes.SLACK];
        new DataInputStream(in).readFully(stored, 0, page.compressed_page_size);
        if (page.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, 0, page.compressed_page_size);
            if ((int) checksum.getValue() != page.crc) {
                throw new IOException("a page's checksum is wrong");
            }
        }
        return stored;
    }

    private ByteBuffer unpack(byte[] stored, int from, PageHeader sizes) throws IOException {
        int to = sizes.compressed_page_size;
        int size = sizes.uncompressed_page_size - from;
        if (chunk.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return ByteBuffer.wrap(stored, from, size == 0 ? 0 : to - from).order(ByteOrder.LITTLE_ENDIAN);
        }
        ByteBuilder page = new ByteBuilder(size);
        if (chunk.codec == CompressionCodec.ZSTD) {
            page.setLength((int) Zstd.decompressByteArray(page.bytes(), 0, size, stored, from, to - from));
        } else if (chunk.codec == CompressionCodec.SNAPPY) {
            RawBlocks.snappy(Arrays.copyOfRange(stored, from, to), to - from, size, page);
        } else if (chunk.codec == CompressionCodec.GZIP) {
            RawBlocks.unpack(Codec.GZIP, stored, from, to, page);
        } else if (chunk.codec == CompressionCodec.LZ4
                && stored[from] == 0) { // Hadoop's framing, which not all writers use.
            RawBlocks.unpack(Codec.HADOOP, stored, from, to, page);
        } else if (chunk.codec == CompressionCodec.LZ4 || chunk.codec == CompressionCodec.LZ4_RAW) {
            RawBlocks.lz4(new ByteBuilder().append(stored, from, to), size, page);
        } else {
            throw file.refusal("is packed with " + chunk.codec
                    + ", which logtally does not read; write it with zstd, snappy, gzip or lz4");
        }
        if (page.length() != size) {
            throw new IOException("a page does not unpack to its length");
        }
        return ByteBuffer.wrap(page.bytes(), 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The chunk's bytes. */
    private final class Chunk extends BulkInput {
        private byte[] buffer = {};
        private int at;
        private long done;

        Chunk() {
            super(() -> {});
        }

        @Override
        protected int readSome(byte[] bytes, int from, int length) throws IOException {
            if (at == buffer.length) {
                long step = Math.min(LONGEST_READ, Math.max(FIRST_READ, Math.max(length, 2L * done)));
                if (done >= chunk.total_compressed_size) {
                    throw new IOException("a column has fewer values than it counts");
                }
                buffer = file.read(startOf(chunk) + done, Math.min(step, chunk.total_compressed_size - done));
                done += buffer.length;
                at = 0;
            }
            int count = Math.min(length, buffer.length - at);
            System.arraycopy(buffer, at, bytes, from, count);
            at += count;
            return count;
        }
    }
}
