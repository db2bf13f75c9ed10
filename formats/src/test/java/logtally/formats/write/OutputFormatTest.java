package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.Substitution;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutputFormatTest {
    private final Query.Builder query = new Query.Builder();

    @Test
    void eachFormatHasItsShape() throws IOException {
        query.fields.addAll(List.of("path", "7"));
        query.period = Period.DAY;
        query.measures.addAll(Measure.parseList("sum:bytes,rate:status>=500"));
        Row row = new Row(
                1, List.of("/é\r\n".getBytes(UTF_8), new byte[] {'"', (byte) 0xE9}), 3, Arrays.asList(null, "0.5"));

        assertThat(write(OutputFormat.TEXT, row)).isEqualTo("2025-03-10 3 - 0.5 /é\\r\\n \"\uFFFD\n");
        assertThat(write(OutputFormat.CSV, row))
                .isEqualTo(
                        "day,rank,path,field7,count,sum_bytes,rate_status\n2025-03-10,1,\"/é\r\n\",\"\"\"\\xE9\",3,,0.5\n");
        assertThat(write(OutputFormat.JSONL, row))
                .isEqualTo("{\"day\":\"2025-03-10\",\"rank\":1,\"path\":\"/é\\r\\n\","
                        + "\"field7\":\"\\\"\\\\xE9\",\"count\":3,\"sum_bytes\":null,\"rate_status\":0.5}\n");
    }

    @Test
    void aNameThatIsTakenGetsANumber() {
        query.period = Period.DAY;
        query.fields.addAll(List.of("day", "count", "a", "a", "a"));
        query.measures.addAll(Measure.parseList("p99.9:x,sum:10,rate:s>1,rate:s>2"));
        assertThat(new Columns(query.build()).keys).containsExactly("day_2", "count_2", "a", "a_2", "a_3");
        assertThat(new Columns(query.build()).measures).containsExactly("p99.9_x", "sum_field10", "rate_s", "rate_s_2");

        query.measures.clear();
        query.approx = true;
        query.seds.add(new Substitution("a", "b"));
        assertThat(new Columns(query.build()).keys).containsExactly("key");
        assertThat(new Columns(query.build()).measures).containsExactly("error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+2   | '=1+2
            @x     | '@x
            +      | '+
            -      | -
            -5     | -5
            +0.5   | +0.5
            -1-1   | '-1-1
            -.     | '-.
            `\tx`  | `'\tx`
            =A1,B1 | "'=A1,B1"
            """)
    void aCsvKeyIsNoFormula(String key, String cell) throws IOException {
        assertThat(write(OutputFormat.CSV, row(1, key, 1))).isEqualTo("rank,key,count\n1," + cell + ",1\n");
    }

    @Test
    void anyKeyComesBackFromJson() throws IOException {
        Random random = new Random(3);
        byte[] alphabet = "a\"\\\0\t\177é😀\u2028".getBytes(UTF_8);
        for (int round = 0; round < 500; round++) {
            byte[] key = new byte[random.nextInt(8)];
            for (int at = 0; at < key.length; at++) {
                key[at] = alphabet[random.nextInt(alphabet.length)];
            }
            String json = write(OutputFormat.JSONL, new Row(1, List.of(key), 1, List.of()));
            try (JsonParser parser = new JsonFactory().createParser(json)) {
                while (!"key".equals(parser.currentName())) {
                    parser.nextToken();
                }
                assertThat(parser.nextTextValue()).isEqualTo(Printable.decode(key, 0, key.length));
            }
        }
    }

    @Test
    void aTableLinesUpWideCharactersAndShowsControlBytes() throws IOException {
        query.fields.addAll(List.of("city", "status"));
        query.period = Period.DAY;
        String table = write(
                OutputFormat.TABLE, row(1, "東京 200", 6000), row(2, "e\u0301\033[0m 404", 2600), row(3, " 500", 1));
        assertThat(table).isEqualTo("""
                2025-03-10
                #  count   share                city      status
                ────────────────────────────────────────────────
                1   6000   60.0%  ████████████  東京      200
                2   2600   26.0%  █████▎        e\u0301\\x1B[0m  404
                3      1   <0.1%  ▏             ""        500
                ────────────────────────────────────────────────
                    1399   14.0%  47 other keys
                   10000  100.0%  lines in all
                """);
    }

    @Test
    void anEmptyTableSaysSo() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        OutputFormat.TABLE.writer(query.build(), out).finish();
        assertThat(out.toString(UTF_8)).isEqualTo("no lines were counted\n");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PARQUET") // It holds a row group, and is not text.
    void manyRowsAreStreamed(OutputFormat format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowSink sink = format.writer(query.build(), out);
        sink.begin(new RowGroup("all", 30_000, 30_000));
        for (int rank = 1; rank <= 30_000; rank++) {
            sink.row(row(rank, "key" + rank, 1));
        }
        int early = out.size();
        sink.finish();
        assertThat(out.size() - early).isLessThan(70_000);
        assertThat(out.toString(UTF_8)
                        .lines()
                        .filter(line -> line.matches(".*key\\d.*"))
                        .count())
                .isEqualTo(30_000);
    }

    @Test
    void anUnknownFormatIsAUsageError() {
        assertThat(OutputFormat.named("jsonl")).isEqualTo(OutputFormat.JSONL);
        assertThatThrownBy(() -> OutputFormat.named("xml")).hasMessageContainingAll("xml", "csv");
    }

    private static Row row(long rank, String keys, long count) {
        return new Row(
                rank,
                Stream.of(keys.split(" ", -1)).map(key -> key.getBytes(UTF_8)).toList(),
                count,
                List.of());
    }

    private String write(OutputFormat format, Row... rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowSink sink = format.writer(query.build(), out);
        sink.begin(new RowGroup("2025-03-10", 10_000, 50));
        for (Row row : rows) {
            sink.row(row);
        }
        sink.finish();
        return out.toString(UTF_8);
    }
}
