package logtally.formats.read;

import static logtally.formats.read.HadoopFiles.avro;
import static logtally.formats.read.HadoopFiles.sequenceFile;
import static logtally.formats.read.Readings.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.formats.codec.Codec;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SequenceFiles and Avro files, from their real writers and through a pipe. */
class ContainerTest {
    static final List<String> LINES = IntStream.range(0, 40)
            .mapToObj(n -> "line " + n + "x".repeat(n % 9 * 20))
            .toList();
    static final Schema STRING = Schema.create(Schema.Type.STRING);

    private static List<String> rows(byte[] file) {
        return Readings.rows(Readings.piped(Reading.DEFAULT, Readings.trickle(file, 7)), Readings.standardInput());
    }

    static byte[] asFlumeWrites(CompressionType type, String codec) throws IOException {
        List<Object> pairs = new ArrayList<>();
        LINES.forEach(line -> pairs.addAll(List.of(new LongWritable(1_741_600_000_000L), new Text(line))));
        return sequenceFile(type, codec, pairs);
    }

    @ParameterizedTest
    @CsvSource({
        "NONE,Default",
        "RECORD,Default",
        "RECORD,Gzip",
        "RECORD,Snappy",
        "RECORD,Lz4",
        "RECORD,BZip2",
        "BLOCK,Deflate",
        "BLOCK,Gzip",
        "BLOCK,Snappy",
        "BLOCK,Lz4",
        "BLOCK,BZip2"
    })
    void aSequenceFileMayBePackedInAnyWay(CompressionType type, String codec) throws IOException {
        assertThat(rows(asFlumeWrites(type, codec))).isEqualTo(LINES);
    }

    private static List<String> rowsOf(Object... pairs) throws IOException {
        List<String> rows = rows(sequenceFile(CompressionType.NONE, "Default", List.of(pairs)));
        assertThat(rows(sequenceFile(CompressionType.BLOCK, "Snappy", List.of(pairs))))
                .isEqualTo(rows);
        assertThat(rows(sequenceFile(CompressionType.RECORD, "Lz4", List.of(pairs))))
                .isEqualTo(rows);
        return rows;
    }

    @Test
    void aKeyIsPartOfTheLineUnlessItOnlyNumbersText() throws IOException {
        assertThat(rowsOf(new BytesWritable(), new Text("a\1b"))).containsExactly("a\1b");
        assertThat(rowsOf(new IntWritable(7), new BytesWritable(bytes("a\n\tb\n"))))
                .containsExactly("a", "\tb");
        assertThat(rowsOf(new Text("k"), new Text("v"), new Text(), new Text("w")))
                .containsExactly("k\tv", "\tw");
        assertThat(rowsOf(new Text("k"), NullWritable.get())).containsExactly("k");
        assertThat(rowsOf(new Text("k"), new LongWritable(-3))).containsExactly("k\t-3");
        assertThat(rowsOf(new VLongWritable(-70_000), new DoubleWritable(0.5))).containsExactly("-70000\t0.5");
        assertThatThrownBy(() -> rowsOf(new Text("k"), new MapWritable()))
                .hasMessageContainingAll("SequenceFile standard input", "org.apache.hadoop.io.MapWritable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"})
    void avroMayBePackedInAnyWay(String codec) throws IOException {
        assertThat(rows(avro(STRING, codec, LINES))).isEqualTo(LINES);
        assertThat(rows(Archives.pack(Codec.GZIP, avro(STRING, codec, List.of()))))
                .isEmpty();
    }

    private static byte[] avroOfEveryType() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "Hit", "namespace": "com.example", "fields": [
                  {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                  {"name": "local", "type": {"type": "long", "logicalType": "local-timestamp-micros"}},
                  {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "cost", "type": {"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}},
                  {"name": "text", "type": ["null", "string"], "default": null},
                  {"name": "level", "type": {"type": "enum", "name": "other.Level", "symbols": ["INFO", "WARN"]}},
                  {"name": "id", "type": {"type": "fixed", "name": "Id", "size": 2}},
                  {"name": "tags", "type": {"type": "map", "values": {"type": "array", "items":
                     ["long", "float", "double", "boolean", "other.Level"]}}},
                  {"name": "cause", "type": ["null", "Hit"]}]}
                """);
        Object warn = new GenericData.EnumSymbol(schema.getField("level").schema(), "WARN");
        Object id = new GenericData.Fixed(schema.getField("id").schema(), bytes("a\0"));
        ByteBuffer cost = ByteBuffer.wrap(new byte[] {-5});
        GenericRecord cause = record(schema, -1L, 5L, 0, cost, null, warn, id, Map.of(), null);
        Object tags = Map.of("k", List.of(Long.MIN_VALUE, 0.1f, Double.NaN, true, warn));
        return avro(
                schema,
                "null",
                List.of(record(schema, 1_741_600_800_007L, 0L, 20_157, cost, "a \"b\"\n\\ é", warn, id, tags, cause)));
    }

    private static GenericRecord record(Schema schema, Object... values) {
        GenericRecord record = new GenericData.Record(schema);
        for (int index = 0; index < values.length; index++) {
            record.put(index, values[index]);
        }
        return record;
    }

    @Test
    void anAvroRecordIsALineOfJson() throws IOException {
        assertThat(rows(avroOfEveryType()).get(0).replace('"', '\''))
                .isEqualTo("{'at':'2025-03-10T10:00:00.007Z','local':'1970-01-01T00:00:00.000000','day':'2025-03-10',"
                        + "'cost':-0.05,'text':'a \\'b\\'\\u000a\\\\ \303\251','level':'WARN','id':'a\\u0000',"
                        + "'tags':{'k':[-9223372036854775808,0.1,'NaN',true,'WARN']},"
                        + "'cause':{'at':'1969-12-31T23:59:59.999Z','local':'1970-01-01T00:00:00.000005',"
                        + "'day':'1970-01-01','cost':-0.05,'text':null,'level':'WARN','id':'a\\u0000','tags':{},"
                        + "'cause':null}}");
    }

    @Test
    void aCutIsNoticedUnlessItFallsBetweenRecords() throws IOException {
        Reading salvaging = Reading.DEFAULT.withSalvage(true);
        for (byte[] whole : List.of(
                avro(STRING, "deflate", LINES),
                asFlumeWrites(CompressionType.RECORD, "Snappy"),
                asFlumeWrites(CompressionType.BLOCK, "Default"))) {
            int unnoticed = 0;
            for (int length = 4; length < whole.length; length += 3) {
                List<String> kept = new ArrayList<>();
                SourceReader reader = Readings.piped(salvaging, new ByteArrayInputStream(whole, 0, length));
                String damage =
                        Readings.read(reader, new Slice(0, Readings.standardInput(), 0, Slice.END), kept).damage;
                assertThat(kept).isEqualTo(LINES.subList(0, kept.size()));
                unnoticed += damage == null ? 1 : 0;
                assertThat(damage == null || damage.endsWith("is cut short"))
                        .as(damage)
                        .isTrue();
            }
            assertThat(unnoticed).isLessThan(LINES.size());
            assertThatThrownBy(() -> rows(Arrays.copyOf(whole, whole.length - 1)))
                    .hasMessageEndingWith("is cut short; --salvage keeps its whole records");
        }
    }

    @Test
    void anAlteredByteIsNeverAnInternalError() throws IOException {
        for (byte[] whole : List.of(avroOfEveryType(), asFlumeWrites(CompressionType.BLOCK, "Lz4"))) {
            int noticed = 0;
            for (int at = 4; at < whole.length; at += 2) {
                byte[] altered = whole.clone();
                altered[at] ^= (byte) (1 << (at / 2 % 8));
                try {
                    rows(altered);
                } catch (Failure failure) {
                    noticed++;
                }
            }
            assertThat(noticed).isGreaterThan(whole.length / 8);
        }
    }
}
