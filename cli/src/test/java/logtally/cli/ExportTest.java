package logtally.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static logtally.cli.Tables.answer;
import static logtally.cli.Tables.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private static final String ACCESS = """
            192.0.2.1 - =cmd [10/Mar/2025:23:00:01 -0700] "GET /a?b=1 HTTP/1.1" 200 1536 "-" "Fern/1.0"
            192.0.2.2 - - [09/Mar/2025:10:00:02 +0530] "GET /b HTTP/1.1" 304 - "-" "a,b"
            """;

    @TempDir
    Path directory;

    private Path log(String text) throws IOException {
        return Files.writeString(Files.createTempFile(directory, "", ".log"), text);
    }

    private Path lake() {
        return directory.resolve("lake");
    }

    @Test
    void standardOutputGetsTypedRowsInFileOrder() throws IOException {
        assertThat(answer("export -f time,user,status,bytes,browser", log(ACCESS)))
                .isEqualTo("""
                {"time":"2025-03-10T23:00:01-07:00","user":"=cmd","status":200,"bytes":1536,"browser":"Other"}
                {"time":"2025-03-09T10:00:02+05:30","user":null,"status":304,"bytes":0,"browser":"Other"}
                """);
        assertThat(answer("export -f user,status,agent --output-format csv", log(ACCESS)))
                .isEqualTo("user,status,agent\n'=cmd,200,Fern/1.0\n,304,\"a,b\"\n");
    }

    @Test
    void aDirectoryGetsParquetForEachDayAsWritten() throws IOException {
        answer("export -w 1 -f time,path,status,bytes -o", lake(), log(ACCESS));

        assertThat(Tables.filesUnder(lake()))
                .map(file -> lake().relativize(file).toString())
                .containsExactly("day=2025-03-09/part-00000-00000.parquet", "day=2025-03-10/part-00000-00001.parquet");
        assertThat(lake().resolve("_SUCCESS")).exists();
        assertThat(Tables.schemaOf(Tables.filesUnder(lake()).get(0)))
                .containsExactly(
                        "time:TIMESTAMP_MICROS",
                        "path:UTF8",
                        "status:INT64",
                        "bytes:INT64",
                        "utc_offset:INT64",
                        "as_written:UTF8");
    }

    @Test
    void allFilesShareTheFieldsOfAllInputs() throws IOException {
        String json = "{\"time\":\"2025-03-11T10:00:00Z\",\"n\":1}\n".repeat(3000)
                + "{\"time\":\"2025-03-12T10:00:00Z\",\"late\":{\"name\":\"x\"}}\n";
        String java = """
                2025-03-13 10:00:01,120 ERROR [main] shop.Pay: failed
                java.io.IOException: no
                \tat a.B.c(B.java:1)
                Caused by: java.net.SocketException: reset
                \tat a.B.d(B.java:2)
                """;
        assertThat(run("export -o", lake(), log(ACCESS), log(json), log(java))).isEqualTo(new CommandResult(0, "", ""));

        List<String> schema = Tables.schemaOf(Tables.filesUnder(lake()).get(0));
        assertThat(schema).contains("agent:UTF8", "n:UTF8", "late.name:UTF8", "exception:UTF8", "root_cause:UTF8");
        for (Path file : Tables.filesUnder(lake())) {
            assertThat(Tables.schemaOf(file)).isEqualTo(schema);
        }
        assertThat(answer("-f late.name,root_cause --since 2025-03-12", lake()))
                .isEqualTo("1 - java.net.SocketException\n1 x -\n");
    }

    @Test
    void computedFieldsAreExportedAsTheyAreWorkedOut() throws IOException {
        String lets = "export --let bytes=bytes/1024 --let slow=if(status=200,path,status) ";

        assertThat(answer(lets + "-f bytes,slow --where bytes>1", log(ACCESS)))
                .isEqualTo("{\"bytes\":\"1.5\",\"slow\":\"/a\"}\n");
        answer(lets + "-o", lake(), log(ACCESS));
        assertThat(Tables.schemaOf(Tables.filesUnder(lake()).get(0))).contains("bytes:UTF8", "slow:UTF8");
        assertThat(answer("-f slow -m sum:bytes", lake())).isEqualTo("1 1.5 /a\n1 0 304\n");
    }

    @Test
    void noValueIsChangedToFitItsType() throws IOException {
        StringBuilder text = new StringBuilder();
        for (String value : List.of("200", "000", "\"abc\"", "1.50", "99999999999999999999", "0.1234567890123456789")) {
            text.append(("{\"ts\":1741600800,\"request\":{\"remote_ip\":\"192.0.2.1\",\"uri\":\"/\"},"
                            + "\"status\":V,\"size\":V,\"duration\":V}\n")
                    .replace("V", value.equals("000") ? "\"000\"" : value));
        }
        Path log = log(text.toString());
        answer("export -o", lake(), log);

        for (String question :
                List.of("-f status,bytes,duration", "-f bytes --where status>1000", "-m count --where status=abc")) {
            assertThat(answer(question, lake())).isNotEmpty().isEqualTo(answer(question, log));
        }
    }

    @Test
    void bytesThatAreNoUtf8SurviveInParquet() throws IOException {
        Path log = Files.write(
                directory.resolve("a.log"), ACCESS.replace("/b", "/é&=").getBytes(ISO_8859_1));
        answer("export -o", lake(), log);

        assertThat(answer("--let n=length(path) -f path,n", lake()))
                .isEqualTo(answer("--let n=length(path) -f path,n", log));
    }

    @Test
    void filtersAccountsAndRejectsAreThoseOfAQuestion() throws IOException {
        Path log = log(Files.readString(Path.of(CommandResult.EXAMPLE)) + "torn line\n");
        String filters = " -f path -v bot --where status<400 --since 2025-03-10 --summary ";
        CommandResult asked = run("-n 0" + filters + directory.resolve("asked.json"), log);
        CommandResult exported = run("export" + filters + directory.resolve("exported.json"), "-o", lake(), log);

        assertThat(exported.err()).contains("rejected").isEqualTo(asked.err());
        assertThat(directory.resolve("exported.json")).hasSameTextualContentAs(directory.resolve("asked.json"));
        assertThat(answer("-f path -n 0", lake())).isEqualTo(asked.out());
    }

    @Test
    void aFailedExportLeavesTheLastOneWhole() throws IOException {
        answer("export -o", lake(), log(ACCESS));
        byte[] packed = BundlesTest.gzip(Files.readAllBytes(Path.of(CommandResult.EXAMPLE)));
        Path cut = Files.write(directory.resolve("cut.gz"), Arrays.copyOf(packed, packed.length - 100));

        assertThat(run("export -o", lake(), CommandResult.EXAMPLE).err()).contains("--overwrite");
        assertThat(run("export --overwrite --memory 1m -o", lake(), cut).status())
                .isOne();
        assertThat(answer("-m count", lake())).isEqualTo("2\n");
        assertThat(run("export -o", directory.resolve("new"), cut).status()).isOne();
        assertThat(directory.resolve("new")).doesNotExist();

        answer("export --overwrite --since 2025-03-11 -o", lake(), CommandResult.EXAMPLE);
        assertThat(answer("-f day", lake())).isEqualTo(answer("-f day --since 2025-03-11", CommandResult.EXAMPLE));
    }

    /** A step that runs once for each value keeps its results over the batches and pages of a row group, and no further. */
    @Test
    void aLargeExportAnswersAsItsLog() throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 80_000; line++) {
            text.append("192.0.2." + random.nextInt(200) + " - - [10/Mar/2025:1" + line / 8000 + ":00:0"
                            + line / 3 % 10)
                    .append(line % 7 == 0 ? " +0100]" : " -0700]")
                    .append(" \"GET /p/" + random.nextInt(1 + line / 20) + " HTTP/1.1\" ")
                    .append(List.of("200 " + line, "304 -", "502 7").get(random.nextInt(3)) + "\n");
        }
        Path log = log(text.toString());
        answer("export -w 1 --memory 16m -o", lake(), log);

        assertThat(Tables.footerOf(Tables.filesUnder(lake()).get(0)).row_groups).hasSizeGreaterThan(1);
        for (String question : List.of(
                "-f path,status -m sum:bytes,count:path~7$ --where client·in·192.0.2.0/25·or·status=304",
                "-f route,bytes --per hour --tz UTC --since 2025-03-10T17:00Z",
                "-f subnet -m min:time,max:time,distinct:path --where bytes>100")) {
            assertThat(answer("-n 0 " + question, lake())).isNotEmpty().isEqualTo(answer("-n 0 " + question, log));
        }
    }

    @Test
    void aPipeIsExportedWithAllOfItsFields() {
        assertThat(CommandResult.with("{\"a\":1}\n{\"b\":\"x\"}\n", "export").out())
                .isEqualTo("{\"a\":\"1\",\"b\":null}\n{\"a\":null,\"b\":\"x\"}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-w 1", "-w 3", "--engine hadoop", "--engine hadoop --output-format jsonl"})
    void daysInAnyOrderMakeFewFilesInLittleMemory(String options) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("time,id,note\n");
        for (int id = 0; id < 12_000; id++) {
            text.append(LocalDate.of(2025, 1, 1).plusDays(random.nextInt(40)) + "T10:00:00Z," + id + ",")
                    .append("n".repeat(random.nextInt(300)) + "\n");
        }
        Path log = log(text.toString());
        answer("export --memory 1m " + options + " -o", lake(), log);

        assertThat(Tables.filesUnder(lake())).hasSizeBetween(40, 3 * 40);
        assertThat(answer("-f dir.day,id,note -n 0", lake())).isEqualTo(answer("-f day,id,note -n 0", log));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            export --output-format parquet     => -o
            export --output-format table       => jsonl, csv
            export --engine hadoop             => add -o DIR
            export -f path,path                => twice
            export -f nosuch                   => nosuch
            export -m sum:bytes                => --measure
            -f path --output-format parquet    => -o
            """)
    void whatCannotBeDoneIsRefused(String words, String advice) {
        CommandResult result = run(words, CommandResult.EXAMPLE);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(advice);
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void aResultInParquetKeepsItsKeys(String engine) throws IOException {
        String question = "-f user -m sum:bytes,mean:bytes --per day --partitioned --output-format parquet --engine ";
        answer(question + engine + " -o", lake(), log(ACCESS));
        Path file = lake().resolve("day=2025-03-10/part.parquet");

        assertThat(answer("--lines", file))
                .isEqualTo("{\"rank\":1,\"user\":\"=cmd\",\"count\":1,\"sum_bytes\":1536,\"mean_bytes\":1536}\n");
    }
}
