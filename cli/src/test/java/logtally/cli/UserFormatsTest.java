package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import logtally.parse.catalogue.Catalogue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFormatsTest {
    private static final String SHOPD = """
            name = "shopd"
            pattern = '^(?P<time>\\S+ \\S+) \\| (?P<peer>\\S+) \\| (?P<target>\\S+) \\| (?P<took>\\d+)$'
            time-format = "dd.MM.yyyy HH:mm:ss"
            zone = "UTC"
            record-start = '^\\d\\d\\.'

            [names]
            client = "peer"
            url = "target"
            duration = { field = "took", unit = "ms" }

            [[samples]]
            line = "01.03.2025 23:30:00 | 192.0.2.1:4711 | /cart?id=1 | 250"
            expect = { client = "192.0.2.1", path = "/cart", duration = "0.25", day = "2025-03-01" }
            """;
    private static final String LOG = """
            01.03.2025 23:30:00 | 192.0.2.1:4711 | /cart?id=1 | 250
            java.io.IOException: x
            \tat a.B.c(B.java:1)
            02.03.2025 08:00:00 | 192.0.2.2:4712 | /home | 15
            """;

    @TempDir
    Path directory;

    private String write(String name, String text) throws IOException {
        Path file = Files.writeString(directory.resolve(name), text);
        return Files.setLastModifiedTime(file, FileTime.fromMillis(0)).toString();
    }

    private static CommandResult run(String stdin, String words) {
        return CommandResult.with(stdin, words.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"threads, ''", "hadoop, ''", "threads, '2025-03-01T23:30:00Z stdout F '", "hadoop, '[pod/web-0/shop] '"
    })
    void aFormatIsDetectedBareAndInEnvelopesOnBothEngines(String engine, String prefix) throws IOException {
        String log =
                write("a.log", LOG.lines().map(line -> prefix + line + "\n").collect(joining()));
        assertThat(run(
                        "",
                        "--engine " + engine + " --formats " + write("shopd.toml", SHOPD)
                                + " -f path,exception -m max:duration --per day --tz Europe/Berlin " + log))
                .isEqualTo(new CommandResult(
                        0, "2025-03-02 1 0.25 /cart java.io.IOException\n2025-03-02 1 0.015 /home -\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            template = '$remote_addr "$request" $took'            => 192.0.2.1 "GET /a?x HTTP/1.1" 250
            template = '%ci:%cp %{+Q}r %[took]'                    => 192.0.2.1:80 "GET /a?x HTTP/1.1" 250
            template = '%d %p %X{client} %X{path} %X{took}%n'     => 2025-03-10 10:00:01 INFO 192.0.2.1 /a 250
            telling = ["took"]                                    => {"remote_addr":"192.0.2.1","request_uri":"/a?x","took":250}
            engine = "logfmt"|telling = ["took"]                  => client=192.0.2.1 path=/a took=250
            engine = "csv"|telling = ["took"]                     => client,path,took|192.0.2.1,/a,250
            """)
    void anyWayToCutALineServes(String how, String line) throws IOException {
        String format = write(
                "own.toml",
                "name = \"own\"\n" + how.replace('|', '\n')
                        + "\nnames.duration = { field = \"took\", unit = \"ms\" }\n");
        String log = line.replace('|', '\n') + "\n";
        assertThat(run(log, "--formats " + format + " -f client,path,duration").out())
                .isEqualTo("1 192.0.2.1 /a 0.25\n");
        assertThat(run(log, "--formats " + format + " --sample").out())
                .contains("FORMAT: own (", "FIELD: duration = 0.25");
        assertThat(run("{\"a\":1}\n", "--formats " + format + " --sample").out())
                .contains("FORMAT: json (");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            zone =            => zones =             => line 4: unknown key 'zones'; did you mean 'zone'?
            "UTC"             => "Mars"              => line 4: 'zone' takes
            HH:mm:ss"         => hh:mm:ss"           => line 3:
            (?P<took>         => (?P<took            => line 2:
            '^\\d\\d          => '^(\\d\\d           => line 5:
            "shopd"           => "Shop D"            => line 1: 'name' takes
            = "peer"          => = "pear"            => line 8: the format has no field 'pear'
            "ms"              => "fortnights"        => line 10: 'unit' takes one of s, ms, us, ns
            unit = "ms"       => as = "number"       => line 10: 'as' takes address
            "0.25"            => "250"               => line 14: the sample gives '0.25' for duration, and not '250'
            | 250"            => | soon"             => line 13: the sample cannot be read: the pattern does not match
            { client          => { clint             => line 13: the sample cannot be read: no input has the field 'clint'
            pattern =         => about =             => line 1: a format has one of 'pattern', 'template' and 'telling'
            """)
    void aWrongFileIsRefusedWithItsLine(String right, String wrong, String message) throws IOException {
        CommandResult result = run(LOG, "--formats " + write("wrong.toml", SHOPD.replace(right, wrong)) + " -f 1");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("wrong.toml, " + message);
    }

    @Test
    void theCommandListsFormatsAndPrintsOneToCopy() throws IOException {
        write("shopd.toml", SHOPD);
        assertThat(run("", "formats --formats " + directory).out())
                .startsWith("  shopd ")
                .contains("\n  combined ");
        assertThat(run("", "formats shopd --formats " + directory).out()).isEqualTo(SHOPD);
        assertThat(run("", "formats combind").err()).contains("did you mean 'combined'?");

        write("squid.toml", run("", "formats squid").out().replace("[names]", "[names]\nverdict = \"result_code\""));
        assertThat(run(Catalogue.fileOf("squid").samples().get(0).text, "-f verdict --formats " + directory)
                        .out())
                .isEqualTo("1 TCP_MISS\n");
    }

    @Test
    void anEditedFormatIsAChangedReportAndAnEditedCommentIsNot() throws IOException {
        write("a.log", LOG);
        write("shopd.toml", SHOPD);
        String config = write(
                "n.toml",
                "inputs = [\"a.log\"]\noutput = \"out\"\nformats = \"shopd.toml\"\nreports.slow.fields = [\"duration\"]\n");
        assertThat(run("", "report " + config).status()).isZero();
        String settled = run("", "report --explain " + config).out();

        write("shopd.toml", "# Ours.\n" + SHOPD);
        assertThat(run("", "report --explain " + config).out()).isEqualTo(settled);

        write("shopd.toml", SHOPD.replace("\"ms\"", "\"s\"").replace("\"0.25\"", "\"250\""));
        assertThat(run("", "report " + config).status()).isZero();
        assertThat(run("", "rollup " + config + " slow").out()).isEqualTo("1 15\n1 250\n");
    }

    @Test
    void aQuestionBorrowsAConfigsReadingAndAReportsDefinition() throws IOException {
        write("a.log", LOG);
        String formats = Files.createDirectory(directory.resolve("formats")).toString();
        write("formats/shopd.toml", SHOPD);
        String config = write("n.toml", """
                inputs = ["*.*", "out/**"]
                output = "out"
                formats = ["formats"]
                tz = "Europe/Berlin"
                [reports.slow]
                fields = ["path"]
                where = ["duration>100ms"]
                fail-if = "count>0"
                """);
        run("", "report " + config);

        assertThat(run("", "--config " + config + " -f day")).isEqualTo(new CommandResult(0, "2 2025-03-02\n", ""));
        assertThat(run("", "--config " + config + " --report slow")).isEqualTo(new CommandResult(0, "1 /cart\n", ""));
        assertThat(run("", "--config " + config + " --report slow -f client --per day --tz UTC")
                        .out())
                .isEqualTo("2025-03-01 1 192.0.2.1\n");
        assertThat(run(LOG + LOG, "--config " + config + " -m count -").out()).isEqualTo("4\n");
        assertThat(run("", "--config " + config + " --report fast").err()).contains("its reports are slow");
        assertThat(run("", "--formats " + formats + " --report slow").err()).contains("--config");
    }
}
