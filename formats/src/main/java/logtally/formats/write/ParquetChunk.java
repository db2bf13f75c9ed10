package logtally.formats.write;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.zip.CRC32;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.table.KeyColumn;
import logtally.core.table.KeyLookup;
import logtally.core.table.KeyTable;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Encodes one column of a row group, with its statistics. The library packs the levels and the ids. With its dictionary
 * writers too, an export of an access log takes three times as long.
 */
final class ParquetChunk {
    private static final int PAGE_ROWS = 32 << 10;
    /** Dictionaries have taken out most of what a higher level would find. */
    private static final int ZSTD_LEVEL = 1;
    /** Longer bounds would swell the footer, so such a chunk has none. */
    private static final int LONGEST_BOUND = 1 << 10;

    private static final int NULL = -1;

    /** About what the dictionary takes for a value, beside its bytes. */
    private static final int BYTES_PER_VALUE = 24;

    final SchemaElement element;
    private final boolean isText;
    /** Times get no dictionary. They follow each other, which zstd sees in their values and not in their ids. */
    private final boolean isTime;

    private final KeyColumn keys;
    private final Selection present = new Selection();
    /** A payload is a value's id plus one. */
    private final KeyTable dictionary;

    private final KeyLookup lookup;
    /** The values in Parquet's plain encoding, by their ids, and where each starts. */
    private final ByteBuilder plain = new ByteBuilder();

    private int[] starts = new int[Batch.CAPACITY];
    private int valueCount;
    /** For each row, its value's id or {@link #NULL}. */
    private int[] ids = new int[Batch.CAPACITY];

    private int count;
    private int nulls;

    private int least;
    private int greatest;
    private final Span value = new Span();
    private final Span other = new Span();
    private ColumnMetaData metadata = new ColumnMetaData();

    /** Scratch space that all columns share. */
    private final ByteBuilder page;

    private final ByteBuilder packed;

    /** The batch's bytes are those of some {@link ParquetRows}. */
    ParquetChunk(SchemaElement element, Batch batch, ByteBuilder page, ByteBuilder packed) {
        this.page = page;
        this.packed = packed;
        this.element = element;
        isText = element.type == Type.BYTE_ARRAY;
        isTime = element.converted_type == ConvertedType.TIMESTAMP_MICROS;
        keys = new KeyColumn(new Column(batch), /* escaped= */ true);
        Hash hash = Hash.random();
        dictionary = new KeyTable(hash);
        lookup = new KeyLookup(dictionary, hash);
    }

    /** Takes the value at that place as a row of the batch, and returns the place after it. */
    int take(int row, byte[] bytes, int at) {
        long length = Bytes.word(bytes, at);
        int from = at + Long.BYTES;
        if (length == ParquetRows.NULL) {
            return from;
        }
        present.add(row);
        keys.texts.set(row, from, from + (isText ? (int) length : Long.BYTES));
        return keys.texts.to[row];
    }

    /** Adds the rows that were taken. Looked up together, their cache misses overlap. */
    void addBatch(int rows) {
        ids = count + rows <= ids.length ? ids : Arrays.copyOf(ids, 2 * ids.length);
        Arrays.fill(ids, count, count + rows, NULL);
        int[] addresses = isTime ? null : lookup.find(keys, present);
        for (int i = 0; i < present.size; i++) {
            int row = present.rows[i];
            long known = addresses == null ? 0 : dictionary.entries.payload(addresses[i]);
            if (known == 0) {
                keys.texts.get(row, value);
                known = addValue() + 1L;
                if (addresses != null) {
                    dictionary.entries.setPayload(addresses[i], known);
                }
            }
            ids[count + row] = (int) known - 1;
        }
        count += rows;
        nulls += rows - present.size;
        present.clear();
    }

    private int addValue() {
        if (valueCount + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        if (isText) {
            plain.append(
                    value.bytes,
                    value.from - Long.BYTES,
                    value.from - Integer.BYTES); // The low half of its length's word.
        }
        starts[valueCount + 1] = plain.append(value).length();
        least = compareWith(least) < 0 ? valueCount : least;
        greatest = compareWith(greatest) > 0 ? valueCount : greatest;
        return valueCount++;
    }

    private Span valueOf(int id) {
        return other.set(plain.bytes(), starts[id] + (isText ? Integer.BYTES : 0), starts[id + 1]);
    }

    private int compareWith(int id) {
        if (isText) {
            return Span.compare(value, valueOf(id));
        }
        long bits = Bytes.word(value.bytes, value.from);
        long otherBits = Bytes.word(plain.bytes(), starts[id]);
        return element.type == Type.DOUBLE
                ? Double.compare(Double.longBitsToDouble(bits), Double.longBitsToDouble(otherBits))
                : Long.compare(bits, otherBits);
    }

    /** Of the rows so far. Growing arrays and the dictionary's own copy may take four times as much. */
    long heldBytes() {
        return plain.length() + (long) count * Integer.BYTES + (long) valueCount * BYTES_PER_VALUE;
    }

    /** Starts on the next row group. */
    void clear() {
        dictionary.clear();
        plain.clear();
        metadata = new ColumnMetaData();
        valueCount = 0;
        count = 0;
        nulls = 0;
        least = 0;
        greatest = 0;
    }

    /** Writes its pages, which start at that position of the file. Values that seldom repeat get no dictionary. */
    ColumnChunk writeTo(OutputStream out, long position) throws IOException {
        boolean isCoded = !isTime && valueCount > 0 && valueCount <= (count - nulls) / 2;
        Encoding encoding = isCoded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        if (isCoded) {
            PageHeader header =
                    new PageHeader().setDictionary_page_header(new DictionaryPageHeader(valueCount, Encoding.PLAIN));
            writePage(header.setType(PageType.DICTIONARY_PAGE), plain, out);
            metadata.setDictionary_page_offset(position);
        }
        metadata.setData_page_offset(position + metadata.total_compressed_size);

        for (int from = 0; from < count; from += PAGE_ROWS) {
            int to = Math.min(count, from + PAGE_ROWS);
            PageHeader header = new PageHeader()
                    .setData_page_header(new DataPageHeader(to - from, encoding, Encoding.RLE, Encoding.RLE));
            writePage(header.setType(PageType.DATA_PAGE), pageOf(from, to, isCoded), out);
        }
        metadata.setType(element.type)
                .setEncodings(List.copyOf(EnumSet.of(Encoding.RLE, Encoding.PLAIN, encoding)))
                .setPath_in_schema(List.of(element.name))
                .setCodec(CompressionCodec.ZSTD)
                .setNum_values(count)
                .setStatistics(statistics());
        return new ColumnChunk(0).setMeta_data(metadata);
    }

    private ByteBuilder pageOf(int from, int to, boolean isCoded) throws IOException {
        byte[] levels = pack(from, to, 1, /* ofLevels= */ true);
        page.clear().append(BytesUtils.intToBytes(levels.length)).append(levels);
        if (isCoded) {
            int width = Math.max(1, BytesUtils.getWidthFromMaxInt(valueCount - 1));
            return page.appendByte(width).append(pack(from, to, width, /* ofLevels= */ false));
        }
        for (int row = from; row < to; row++) {
            if (ids[row] != NULL) {
                page.append(plain.bytes(), starts[ids[row]], starts[ids[row] + 1]);
            }
        }
        return page;
    }

    /** The rows' ids, or their levels, which tell which rows have a value. */
    private byte[] pack(int from, int to, int width, boolean ofLevels) throws IOException {
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        if (ofLevels ? nulls == 0 || nulls == count : nulls == 0 && valueCount == 1) {
            BytesUtils.writeUnsignedVarInt((to - from) << 1, runs); // One run, and then its value.
            runs.write(ofLevels && nulls == 0 ? 1 : 0);
            return runs.toByteArray();
        }
        try (RunLengthBitPackingHybridEncoder packer = new RunLengthBitPackingHybridEncoder(
                width, Batch.CAPACITY, PAGE_ROWS, HeapByteBufferAllocator.getInstance())) {
            for (int row = from; row < to; row++) {
                if (ofLevels || ids[row] != NULL) {
                    packer.writeInt(!ofLevels ? ids[row] : ids[row] == NULL ? 0 : 1);
                }
            }
            packer.toBytes().writeAllTo(runs);
            return runs.toByteArray();
        }
    }

    private void writePage(PageHeader header, ByteBuilder values, OutputStream out) throws IOException {
        byte[] bytes = packed.reserve((int) Zstd.compressBound(values.length()));
        int length =
                (int) Zstd.compressByteArray(bytes, 0, bytes.length, values.bytes(), 0, values.length(), ZSTD_LEVEL);
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, length);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        Util.writePageHeader(
                header.setUncompressed_page_size(values.length())
                        .setCompressed_page_size(length)
                        .setCrc((int) checksum.getValue()),
                stored);
        metadata.setTotal_uncompressed_size(metadata.total_uncompressed_size + stored.size() + values.length());
        metadata.setTotal_compressed_size(metadata.total_compressed_size + stored.size() + length);
        stored.writeTo(out);
        out.write(bytes, 0, length);
    }

    private Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (valueCount > 0
                && Math.max(valueOf(least).length(), valueOf(greatest).length()) <= LONGEST_BOUND) {
            statistics
                    .setMin_value(valueOf(least).toArray())
                    .setMax_value(valueOf(greatest).toArray());
        }
        return statistics;
    }
}
