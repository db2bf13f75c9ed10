package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.cli.Tables.answer;
import static logtally.cli.Tables.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet and ORC files that pyarrow, DuckDB and Spark wrote answer as their rows do in JSON. */
class TablesTest {
    /** So many of the first questions are enough to read every column. */
    private static final int OF_EVERY_COLUMN = 3;

    private static final List<String> QUESTIONS = List.of(
            "-f zone,code --per day -n 0 -m sum:cost,max:seq,p50:seq,distinct:note",
            "-f load,cached,due,req.page,req.peer.port -n 0",
            "-f tags.0,tags.1,labels.app,hops.1.waits.2,hops.0.name -n 0",
            "-m count",
            "-n 0",
            "-f note -n 0",
            "-f req,tags -n 0",
            "-f zone -g shop -v 404 -n 0",
            "-f zone -s x y -n 0",
            "--per hour --tz Europe/Berlin -m count:code>=500",
            "-f hour --by cached",
            "-f zone -m min:time,max:time,peak:10m -n 0",
            "-f zone --since 2025-03-30T01:00 --until 2025-03-30T02:00 --compare 1h",
            "-f code --where note~^(say|zz) -n 0",
            "-f code --where zone·in·bx,cy·or·not·(note·!=·zz·and·seq<200) -n 0",
            "-f zone -m count:note~note,count:note=zz·or·code=404 -n 0",
            "--let half=seq/2 --let kind=if(code>=500,lower(zone),req.page) -f kind -m sum:half -n 0",
            "--let code=code+1 -f code --where code>500",
            "--extract zone~(?P<side>[xy]) --alias client=req.peer.port -f side,client -n 0",
            "--overlap code --by zone",
            "why seq<120 --where seq>9 -f zone,req.page,cached",
            "--lines --where code=502",
            "export -f time,zone,req.page,tags.0 --where code=502");

    @TempDir
    Path directory;

    static List<String> filesOfRows() throws IOException {
        try (Stream<Path> files = Files.list(Tables.DIRECTORY)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("rows-"))
                    .sorted()
                    .toList();
        }
    }

    private static Path table(String name) {
        return Tables.DIRECTORY.resolve(name);
    }

    @ParameterizedTest
    @MethodSource("filesOfRows")
    void aTableAnswersAsItsRowsDoInJson(String name) throws IOException {
        assertThat(answer("--lines", table(name))).isEqualTo(Files.readString(Tables.AS_JSON));
        boolean isAskedAll = name.equals("rows-pyarrow-snappy.parquet") || name.equals("rows-pyarrow-zstd.orc");
        for (String question : isAskedAll ? QUESTIONS : QUESTIONS.subList(0, OF_EVERY_COLUMN)) {
            assertThat(answer(question, table(name)))
                    .as(question)
                    .isNotEmpty()
                    .isEqualTo(answer(question, Tables.AS_JSON));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"describe", "describe -f zone,req.page,tags.0 --where seq>=70"})
    void aTableIsDescribedAsItsRowsAre(String question) {
        String ofInput = "(?m)^(format|next| +logtally) .*\n";

        assertThat(answer(question, Tables.PARQUET).replaceAll(ofInput, ""))
                .contains("req.page")
                .isEqualTo(answer(question, Tables.AS_JSON).replaceAll(ofInput, ""));
    }

    @Test
    void aJobAnswersAsThreadsDo() throws IOException {
        Object[] files = filesOfRows().stream().map(TablesTest::table).toArray();
        String question = "-f zone,req.page,tags.0 --per day --where seq>=70 -m sum:cost -n 0";

        assertThat(answer("--engine hadoop " + question, files)).isEqualTo(answer(question, files));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            types.parquet      => -f ms,ns,clock               => 1 1969-12-31T23:59:59.999Z 2025-03-10T10:00:00.000000007 01:02:03.5
            types.parquet      => -f u32,u64,single,half,nothing => 1 4294967295 18446744073709551615 0.1 -1.5 -
            types.parquet      => -f id --time-field ns --per day => 2025-03-10 1 00000000-0000-0000-0000-0000000000ab
            old-lists.parquet  => --lines                      => {"a":[1,2],"b":[{"x":1}],"c":1.5}
            caddy.parquet      => -f client,path,agent,bytes --per day => 2025-03-10 1 192.0.2.1 /a Fern/1.0 7
            lines.parquet      => -f origin,path --where status=201 => 1 b /a/1
            lines.parquet      => -f path --log-format common --where status=201 => 1 /a/1
            value.parquet      => -f path --per day --where status=202 => 2025-03-10 1 /a/2
            zoneless-spark.orc => -f ts --where seq=0 -s [.].* ·  => 1 2025-03-29T20:00:00
            empty.parquet      => -m count                     => 0
            empty.orc          => -m count                     => 0
            """)
    void typesShapesAndLinesInAColumnAreRead(String name, String question, String expected) {
        assertThat(answer(question, table(name)).strip()).isEqualTo(expected);
    }

    @Test
    void aFileIsKnownByItsSignatureAndNotItsName() throws IOException {
        Files.copy(Tables.PARQUET, directory.resolve("000000_0"));
        Files.copy(table("rows-pyarrow-zstd.orc"), directory.resolve("a.log"));
        Files.writeString(directory.resolve("text.parquet"), "ORC is a format\nPAR1 is its rival's mark\n");

        assertThat(answer("-m count", directory)).isEqualTo("482\n");
    }

    @ParameterizedTest
    @CsvSource({
        "encrypted.parquet,is encrypted",
        "encrypted-column.parquet,is encrypted",
        "brotli.parquet,is packed with BROTLI"
    })
    void whatCannotBeReadFailsWithItsNameAndTheCause(String name, String cause) {
        assertRefused(run("-f a", table(name)), name, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows-pyarrow-snappy.parquet", "rows-pyarrow-zstd.orc"})
    void aCutOrPackedFileFailsAndSoDoesAPipe(String name) throws IOException {
        byte[] whole = Files.readAllBytes(table(name));
        for (int length : new int[] {100, whole.length / 2, whole.length - 1}) {
            Path cut = Files.write(directory.resolve("cut"), Arrays.copyOf(whole, length));
            assertRefused(run("-m count", cut), cut.toString(), "no footer");
            assertRefused(run("--salvage -f zone", cut), cut.toString(), "no footer");
        }
        Path packed = Files.write(directory.resolve("packed.gz"), BundlesTest.gzip(whole));
        assertRefused(run("-m count", packed), "packed.gz", "pipe");

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(new String[] {"-f", "zone"}, new Streams(new ByteArrayInputStream(whole), out, err, ""));
        assertRefused(new CommandResult(status, out.toString(UTF_8), err.toString(UTF_8)), "standard input", "pipe");
    }

    /** Only the pages of the first file have checksums, so elsewhere damage may change a value unnoticed. */
    @ParameterizedTest
    @ValueSource(strings = {"rows-pyarrow-snappy.parquet", "rows-pyarrow-v2-zstd.parquet", "rows-pyarrow-plain.orc"})
    void damageFailsTheRunInOneLineOrIsHarmless(String name) throws IOException {
        Random random = new Random(1);
        int failures = 0;
        for (int round = 0; round < 40; round++) {
            byte[] bytes = Files.readAllBytes(table(name));
            bytes[4 + random.nextInt(bytes.length - 4)] ^= (byte) (1 << random.nextInt(8));
            CommandResult result = run("-n 1", Files.write(directory.resolve("damaged"), bytes));
            if (result.status() != 0) {
                failures++;
                assertRefused(result, directory.resolve("damaged").toString(), " file ");
            }
        }
        assertThat(failures).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json,day=1,a Delta table",
        ".hoodie/hoodie.properties,day=1,a Hudi table",
        "metadata/v1.metadata.json,data,an Iceberg table"
    })
    void aTableWhoseFilesIncludeDeletedRowsIsRefused(String marker, String inside, String kind) throws IOException {
        Path table = directory.resolve("lake/visits");
        Files.createDirectories(table.resolve(marker).getParent());
        Files.writeString(table.resolve(marker), "{}\n");
        Files.copy(
                Tables.PARQUET, Files.createDirectories(table.resolve(inside)).resolve("a.parquet"));

        for (Object input : List.of(directory, table, table.resolve(inside), table + "/*/*.parquet")) {
            assertRefused(run("-m count", input), "visits", kind);
        }
    }

    @Test
    void aNightlyRunCountsEachTableOnce() throws IOException {
        Files.copy(
                Tables.PARQUET, Files.createDirectory(directory.resolve("logs")).resolve("a.parquet"));
        Path config = Files.writeString(
                directory.resolve("n.toml"),
                "inputs = [\"logs\"]\noutput = \"out\"\nreports.zones.fields = [\"zone\"]\n");
        answer("report", config);
        answer("report", config);

        assertThat(answer("rollup", config, "zones")).isEqualTo(answer("-f zone", Tables.AS_JSON));
    }

    private static void assertRefused(CommandResult result, String name, String cause) {
        assertThat(result.err()).contains(name, cause).hasLineCount(1);
        assertThat(result.status()).isOne();
        assertThat(result.out()).isEmpty();
    }
}
