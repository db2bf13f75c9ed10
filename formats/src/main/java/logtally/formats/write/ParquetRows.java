package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.batch.Batch;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.core.query.Query;
import logtally.formats.table.ExportedColumns;
import logtally.formats.table.ValueTexts;
import logtally.parse.spi.Field;

/**
 * Rows on their way to a {@link ParquetWriter}. Each value is a word: {@link #NULL}, a text's length before its bytes, or 0
 * before a word of number. After a row's own values come those of the {@link ExportedColumns}.
 */
final class ParquetRows extends RowEncoder {
    static final long NULL = -1;

    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private final Batch batch = new Batch();
    private final ByteBuilder page = new ByteBuilder();
    private final ByteBuilder packed = new ByteBuilder();

    /** The chunks are reused for each file, so that their dictionaries grow only once. */
    private final List<ParquetChunk> chunks = new ArrayList<>();

    private final boolean hasOffsets;
    /** Every column that has had a text as written. It may name more than one file needs. */
    private final Set<String> rewritten = new TreeSet<>();

    private final String[] encodedNames;
    private final ByteBuilder asWritten = new ByteBuilder();
    private final ByteBuilder spelled = new ByteBuilder();
    private final Span span = new Span();
    private int offset = Query.NO_OFFSET;

    ParquetRows(Map<String, ColumnType> columns, Destination destination) {
        super(columns, destination);
        encodedNames = Stream.of(names).map(ExportedColumns::encode).toArray(String[]::new);
        for (int index = 0; index < names.length; index++) {
            addColumn(names[index], types[index]);
        }
        hasOffsets = columns.containsValue(ColumnType.TIME);
        if (hasOffsets) {
            addColumn(ExportedColumns.OFFSET, ColumnType.INTEGER);
        }
        addColumn(ExportedColumns.AS_WRITTEN, ColumnType.TEXT);
    }

    private void addColumn(String name, ColumnType type) {
        if (chunks.stream().anyMatch(chunk -> chunk.element.name.equals(name))) {
            throw Failure.usage(Printable.of(
                    "two columns would be called " + name + "; give the field another name with --alias and --fields"));
        }
        chunks.add(new ParquetChunk(ParquetWriter.elementOf(name, type), batch, page, packed));
    }

    @Override
    RowFile open(OutputStream out, long groupBytes) throws IOException {
        return new ParquetWriter(chunks, batch, rewritten, groupBytes, out);
    }

    @Override
    public void text(Span value) {
        Span stored = types[column] == ColumnType.TEXT ? asUtf8(value) : span.setNone();
        appendText(stored);
        if (stored != value && Field.hasValue(value)) {
            keepAsWritten(value);
        }
        column++;
    }

    private void appendText(Span text) {
        appendWord(text.isNone() ? NULL : text.length());
        if (!text.isNone()) {
            row.append(text);
        }
    }

    @Override
    public void number(Decimal value, Span text) {
        if (types[column] == ColumnType.DOUBLE) {
            double number = value.toBigDecimal().doubleValue();
            appendNumber(Double.doubleToLongBits(number));
            spelled.clear().append(ValueTexts.ofDouble(Double.toString(number)));
        } else if (value.isLong()) {
            appendNumber(value.longValue());
            spelled.clear().appendDecimal(value.longValue());
        } else {
            text(text);
            return;
        }
        if (!text.contentEquals(spelled.into(span))) {
            keepAsWritten(text);
        }
        column++;
    }

    @Override
    public void time(long seconds, int nanos, int ofClock) {
        offset = ofClock;
        appendNumber(
                (seconds - (offset == Query.NO_OFFSET ? 0 : offset)) * MICROS_PER_SECOND + nanos / NANOS_PER_MICRO);
        column++;
    }

    private void keepAsWritten(Span text) {
        rewritten.add(encodedNames[column]);
        asWritten
                .append(asWritten.length() == 0 ? "" : "&")
                .append(encodedNames[column])
                .appendByte('=');
        asWritten.append(ExportedColumns.encode(text.bytes, text.from, text.to));
    }

    private void appendNumber(long bits) {
        appendWord(0);
        appendWord(bits);
    }

    private void appendWord(long word) {
        Bytes.putWord(row.reserve(Long.BYTES), row.length(), word);
        row.setLength(row.length() + Long.BYTES);
    }

    @Override
    public void endRow(int day) {
        if (offset != Query.NO_OFFSET) {
            appendNumber(offset);
        } else if (hasOffsets) {
            appendWord(NULL);
        }
        appendText(asWritten.length() == 0 ? span.setNone() : asWritten.into(span));
        asWritten.clear();
        offset = Query.NO_OFFSET;
        super.endRow(day);
    }
}
