package logtally.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import logtally.core.Printable;
import logtally.core.result.Row;
import logtally.job.insight.Description;
import logtally.job.insight.FieldSummary;
import logtally.job.insight.TimeSummary;

/** A {@link Description} as one line of JSON. */
final class DescriptionJson {
    private DescriptionJson() {}

    static void write(Description log, List<String> next, OutputStream out) throws IOException {
        JsonGenerator json = JsonFactory.builder()
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build()
                .createGenerator(out);
        json.writeStartObject();
        writeTexts("formats", log.formats, json);
        String accounts = log.accounts.summary.toJson();
        json.writeRaw("," + accounts.substring(1, accounts.lastIndexOf('}')));
        TimeSummary times = log.timeline();
        json.writeStringField("first", times == null ? null : times.first);
        json.writeStringField("last", times == null ? null : times.last);
        if (times != null) {
            json.writeStringField("peak_minute", times.peak);
            json.writeNumberField("peak_count", times.peakCount);
        }
        json.writeArrayFieldStart("fields");
        for (FieldSummary field : log.fields) {
            writeField(field, json);
        }
        json.writeEndArray();
        writeTexts("left_out", log.leftOut, json);
        writeTexts("derived", log.derived, json);
        if (log.isError != null) {
            json.writeObjectFieldStart("errors");
            json.writeStringField("where", log.isError.toString());
            json.writeNumberField("count", log.errorCount);
            writeTop(log.errors, json);
            json.writeEndObject();
        }
        writeTexts("next", next, json);
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    private static void writeField(FieldSummary field, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", field.name);
        json.writeNumberField("filled", field.filled);
        json.writeNumberField("distinct", field.distinct);
        writeTop(field.top, json);
        for (int index = 0; index < field.numbers.size(); index++) {
            json.writeFieldName(FieldSummary.MEASURES.get(index));
            json.writeNumber(field.numbers.get(index));
        }
        if (field.isEstimated()) {
            writeTexts("estimated", FieldSummary.MEASURES.subList(1, FieldSummary.MEASURES.size() - 1), json);
        }
        json.writeEndObject();
    }

    private static void writeTop(List<Row> rows, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart("top");
        for (Row row : rows) {
            json.writeStartObject();
            json.writeStringField(
                    "value",
                    row.key.stream()
                            .map(part -> Printable.decode(part, 0, part.length))
                            .collect(joining(" ")));
            json.writeNumberField("count", row.count);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeTexts(String name, Collection<String> texts, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(new String[0]), 0, texts.size());
    }
}
