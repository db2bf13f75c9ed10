package logtally.formats.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import logtally.core.Printable;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;

/** One compact JSON object a row, in raw UTF-8. */
final class JsonlWriter implements RowSink {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private final Columns columns;
    private final OutputStream out;
    private final JsonGenerator json;
    private RowGroup group = new RowGroup("", 0, 0);

    JsonlWriter(Columns columns, OutputStream out) throws IOException {
        this.columns = columns;
        this.out = out;
        json = JSON.createGenerator(out).setRootValueSeparator(null);
    }

    @Override
    public void begin(RowGroup next) {
        group = next;
    }

    @Override
    public void row(Row row) throws IOException {
        json.writeStartObject();
        if (columns.period != null) {
            json.writeStringField(columns.period, group.period);
        }
        writeTexts(columns.groups, group.values);
        if (columns.ranked) {
            json.writeNumberField(Columns.RANK, row.rank);
        }
        writeTexts(columns.keys, row.key);
        json.writeNumberField(columns.count, row.count);
        for (int index = 0; index < columns.measures.size(); index++) {
            json.writeFieldName(columns.measures.get(index));
            if (columns.times.get(index)) {
                json.writeString(row.measures.get(index));
            } else {
                json.writeNumber(row.measures.get(index));
            }
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public RowSink fork(ByteArrayOutputStream buffer) throws IOException {
        RowSink fork = new JsonlWriter(columns, buffer);
        fork.begin(group);
        return fork;
    }

    @Override
    public void join(ByteArrayOutputStream buffer) throws IOException {
        json.flush();
        buffer.writeTo(out);
    }

    private void writeTexts(List<String> names, List<byte[]> values) throws IOException {
        for (int index = 0; index < names.size(); index++) {
            byte[] value = values.get(index);
            json.writeStringField(names.get(index), Printable.decode(value, 0, value.length));
        }
    }

    @Override
    public void finish() throws IOException {
        json.flush();
    }
}
