package logtally.formats.table;

import com.github.luben.zstd.Zstd;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import logtally.core.bytes.ByteBuilder;
import logtally.formats.codec.Codec;
import logtally.formats.codec.RawBlocks;
import logtally.formats.storage.BulkInput;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read a few at a time and unpacked. */
final class ParquetPages implements PageReader {
    /** Reads grow from the first to the second, since a file's head needs little and a remote store is slow to start. */
    private static final int FIRST_READ = 128 << 10;

    private static final int LONGEST_READ = 4 << 20;
    private static final int LARGEST_PAGE = 1 << 30;

    private final TableFile file;
    private final ColumnMetaData chunk;
    private final InputStream in = new Chunk();
    /** Read, and not yet followed by its page. */
    private @Nullable PageHeader header;
    /** Whether the values of the last page are places in the dictionary. */
    boolean usesDictionary;

    ParquetPages(TableFile file, ColumnMetaData chunk) {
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

    @Override
    public long getTotalValueCount() {
        return chunk.num_values;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader first = Util.readPageHeader(in);
            if (first.type != PageType.DICTIONARY_PAGE) {
                header = first;
                return null;
            }
            BytesInput values = unpack(stored(first), 0, first.uncompressed_page_size);
            if (first.dictionary_page_header.num_values > values.size()) {
                throw new IOException("a dictionary has fewer values than it counts");
            }
            return new DictionaryPage(values, first.dictionary_page_header.num_values, Encoding.PLAIN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader next = header != null ? header : Util.readPageHeader(in);
            header = null;
            byte[] stored = stored(next);
            if (next.type == PageType.DATA_PAGE_V2) {
                return pageOf(next.data_page_header_v2, stored, next.uncompressed_page_size);
            }
            return next.type == PageType.DATA_PAGE
                    ? pageOf(next.data_page_header, stored, next.uncompressed_page_size)
                    : readPage();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage pageOf(DataPageHeader page, byte[] stored, int size) throws IOException {
        return new DataPageV1(
                unpack(stored, 0, size),
                page.num_values,
                size,
                null,
                Encoding.valueOf(page.repetition_level_encoding.name()),
                Encoding.valueOf(page.definition_level_encoding.name()),
                ofValues(page.encoding));
    }

    /** Its levels are never packed. */
    private DataPage pageOf(DataPageHeaderV2 page, byte[] stored, int size) throws IOException {
        int repetitions = page.repetition_levels_byte_length;
        int levels = repetitions + page.definition_levels_byte_length;
        return DataPageV2.uncompressed(
                page.num_rows,
                page.num_nulls,
                page.num_values,
                BytesInput.from(stored, 0, repetitions),
                BytesInput.from(stored, repetitions, levels - repetitions),
                ofValues(page.encoding),
                page.is_compressed
                        ? unpack(stored, levels, size - levels)
                        : BytesInput.from(stored, levels, stored.length - levels),
                null);
    }

    private Encoding ofValues(org.apache.parquet.format.Encoding named) {
        Encoding encoding = Encoding.valueOf(named.name());
        usesDictionary = encoding.usesDictionary();
        return encoding;
    }

    private byte[] stored(PageHeader page) throws IOException {
        if (page.compressed_page_size > chunk.total_compressed_size || page.uncompressed_page_size > LARGEST_PAGE) {
            throw new IOException("a page is longer than it may be");
        }
        byte[] stored = new byte[page.compressed_page_size];
        new DataInputStream(in).readFully(stored);
        if (page.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored);
            if ((int) checksum.getValue() != page.crc) {
                throw new IOException("a page's checksum is wrong");
            }
        }
        return stored;
    }

    private BytesInput unpack(byte[] stored, int from, int size) throws IOException {
        if (chunk.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return BytesInput.from(stored, from, size);
        }
        ByteBuilder page = new ByteBuilder(size);
        if (chunk.codec == CompressionCodec.ZSTD) {
            page.setLength((int) Zstd.decompressByteArray(page.bytes(), 0, size, stored, from, stored.length - from));
        } else if (chunk.codec == CompressionCodec.SNAPPY) {
            RawBlocks.snappy(Arrays.copyOfRange(stored, from, stored.length), stored.length - from, size, page);
        } else if (chunk.codec == CompressionCodec.GZIP) {
            RawBlocks.unpack(Codec.GZIP, stored, from, stored.length, page);
        } else if (chunk.codec == CompressionCodec.LZ4
                && stored[from] == 0) { // Hadoop's framing, which not all writers use.
            RawBlocks.unpack(Codec.HADOOP, stored, from, stored.length, page);
        } else if (chunk.codec == CompressionCodec.LZ4 || chunk.codec == CompressionCodec.LZ4_RAW) {
            RawBlocks.lz4(new ByteBuilder().append(stored, from, stored.length), size, page);
        } else {
            throw file.refusal("is packed with " + chunk.codec
                    + ", which logtally does not read; write it with zstd, snappy, gzip or lz4");
        }
        if (page.length() != size) {
            throw new IOException("a page does not unpack to its length");
        }
        return BytesInput.from(page.bytes(), 0, size);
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
