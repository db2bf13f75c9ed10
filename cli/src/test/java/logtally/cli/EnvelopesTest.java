package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole commands on logs that lie inside something else. */
class EnvelopesTest {
    private static final String ACCESS =
            "192.0.2.1 - - [10/Mar/2025:23:59:59 +0000] \"GET /cart HTTP/1.1\" 200 5 \"-\" \"Fern/1.0\"";
    private static final String JSON = "{\"time\":\"2025-03-10T23:59:59Z\",\"path\":\"/cart\",\"status\":200}";
    private static final String LOGFMT = "ts=2025-03-10T23:59:59Z path=/cart status=200";
    private static final String NGINX_ERROR = "2025/03/10 23:59:59 [error] 29#29: *1 open() failed, client: 192.0.2.1";
    private static final List<String> TRACE = List.of(
            "2025-03-10 23:59:59,120 ERROR shop.Pay - charge failed",
            "java.lang.IllegalStateException: no card",
            "\tat shop.Pay.charge(Pay.java:41)",
            "Caused by: java.io.IOException: closed",
            "\tat shop.Card.read(Card.java:9)",
            "2025-03-10 23:59:59,300 INFO  shop.Cart - closed");

    /** Every envelope's own time is on the day after the record's. */
    private static final String CRI = "2025-03-11T00:00:01.123456789Z stdout F %s";

    private static final String DOCKER = "{\"log\":\"%j\\n\",\"stream\":\"stdout\",\"time\":\"2025-03-11T00:00:01Z\"}";
    private static final String SYSLOG = "2025-03-11T00:00:01+00:00 edge1 shop[7]: %s";

    @TempDir
    Path directory;

    /** Each with a field of its own, its value, and the day that counts. */
    static Stream<Object[]> envelopes() {
        return Stream.of(
                row(CRI, "stream", "stdout", 10),
                row(DOCKER, "stream", "stdout", 11),
                row(SYSLOG, "program", "shop", 11),
                row("<134>1 2025-03-11T00:00:01Z edge1 shop 7 - - %s", "host", "edge1", 11),
                row(
                        "{\"__CURSOR\":\"s=1\",\"__REALTIME_TIMESTAMP\":\"1741651201000000\",\"_HOSTNAME\":\"edge1\","
                                + "\"SYSLOG_IDENTIFIER\":\"shop\",\"MESSAGE\":\"%j\"}",
                        "program", "shop", 10),
                row("2025-03-11T00:00:01.120000+00:00 app[web.1]: %s", "pid", "web.1", 11),
                row("shop[7]: %s", "program", "shop", 10),
                row("[pod/web-0/shop] %s", "pod", "web-0", 10),
                row("[pod/web-0/shop] 2025-03-11T00:00:01.5Z %s", "container", "shop", 10),
                row("web-1  | %s", "service", "web", 10),
                row("\u001b[36mweb_1  |\u001b[0m %s", "container", "web_1", 10),
                row("web-1  | 2025-03-11T00:00:01.5Z %s", "container", "web-1", 10),
                row("logs/a.log:%s", "source", "logs/a.log", 10),
                row("a.log.1:17:%s", "source", "a.log.1", 10),
                row("0.log:" + CRI, "source", "0.log", 10),
                row("messages:" + SYSLOG, "host", "edge1", 11),
                row("2025-03-11T00:00:01.500Z %s", "day", "2025-03-10", 10),
                row("2025-03-11T00:00:01.500000+00:00 ecs/shop/1f %s", "stream", "ecs/shop/1f", 10),
                row(
                        "{\"logStreamName\":\"a\",\"timestamp\":1741651201000,\"message\":\"%j\"}",
                        "logStreamName", "a", 11),
                row(
                        "{\"log\":\"%j\",\"stream\":\"stdout\",\"time\":\"2025-03-11T00:00:01Z\"}",
                        "stream", "stdout", 11));
    }

    private static Object[] row(Object... values) {
        return values;
    }

    private static String wrap(String envelope, List<String> lines) {
        StringBuilder log = new StringBuilder();
        for (String line : lines) {
            log.append(envelope.replace("%s", line)
                    .replace("%j", line.replace("\"", "\\\"").replace("\t", "\\t")));
            log.append('\n');
        }
        return log.toString();
    }

    private static List<String> rows(String log, String options, String... more) {
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of(more));
        CommandResult result = CommandResult.with(log, arguments.toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).isEmpty();
        return result.out().lines().toList();
    }

    @ParameterizedTest
    @MethodSource("envelopes")
    void anyFormatLiesInAnyEnvelope(String envelope, String name, String value, int day) {
        for (String line : List.of(ACCESS, JSON, LOGFMT)) {
            assertThat(rows(wrap(envelope, List.of(line, line)), "--per day -f path,status," + name))
                    .as(line)
                    .containsExactly("2025-03-" + day + " 2 /cart 200 " + value);
        }
    }

    @ParameterizedTest
    @MethodSource("envelopes")
    void aStackTraceIsOneRecordInAnyEnvelope(String envelope, String name, String value, int day) {
        assertThat(rows(wrap(envelope, TRACE), "--per day -f level,root_cause," + name))
                .containsExactly(
                        "2025-03-" + day + " 1 ERROR java.io.IOException " + value,
                        "2025-03-" + day + " 1 INFO - " + value);
    }

    @Test
    void theStreamsOfNginxHoldDifferentFormats() {
        String log = wrap(CRI, Collections.nCopies(12, "/docker-entrypoint.sh: Launching a script"))
                + wrap(CRI.replace("stdout", "stderr"), List.of(NGINX_ERROR))
                + wrap(CRI, Collections.nCopies(5, ACCESS));
        assertThat(rows(log, "-f stream,level,path"))
                .containsExactly("12 stdout - -", "5 stdout - /cart", "1 stderr error -");
        assertThat(rows(log, "-m mean:bytes")).containsExactly("18 5");
    }

    @Test
    void stderrMayFirstSpeakAfterTheHead() {
        String log =
                wrap(CRI, Collections.nCopies(1000, ACCESS)) + wrap(CRI.replace("out", "err"), List.of(NGINX_ERROR));
        assertThat(rows(log, "-f level --where stream=stderr")).containsExactly("1 error");
    }

    @Test
    void aLineOfAnotherFormatDoesNotContinueARecord() {
        String log = wrap("[pod/web-0/shop] %s", TRACE) + wrap("[pod/web-0/shop] %s", Collections.nCopies(4, ACCESS));
        assertThat(rows(log, "-f path")).containsExactly("4 /cart", "2 -");
    }

    @Test
    void otherProgramsLinesInSyslogStayRecords() {
        String log =
                wrap(SYSLOG, TRACE) + wrap(SYSLOG.replace("shop", "sshd"), List.of("Invalid user", "Invalid user"));
        assertThat(rows(log, "-f program,level")).containsExactly("2 sshd -", "1 shop ERROR", "1 shop INFO");
    }

    @Test
    void aQuestionWithOnlyTheEnvelopesNamesCountsRecordsToo() {
        assertThat(rows(wrap(SYSLOG, TRACE), "-f program")).containsExactly("2 shop");
        assertThat(rows(wrap(DOCKER, TRACE), "-f stream")).containsExactly("2 stdout");
    }

    @Test
    void dockersOwnFieldIsWholeAfterASplit() {
        String whole = wrap(DOCKER, List.of("one two"));
        String split = wrap(DOCKER.replace("\\n", ""), List.of("one ")) + wrap(DOCKER, List.of("two"));
        assertThat(rows(whole + split + whole, "-f log --output-format jsonl"))
                .singleElement()
                .asString()
                .contains("\"one two\\n\"", "3");
    }

    @Test
    void aStampWithNoYearTakesTheEnvelopes() {
        String log = """
                2020-01-01T00:00:01Z stderr F E1231 23:59:59.000001       1 sync.go:41] late
                2020-02-29T10:00:01Z stderr F I0229 10:00:01.000001       1 sync.go:42] leap
                """;
        assertThat(rows(log, "-f day")).containsExactly("1 2019-12-31", "1 2020-02-29");
    }

    @Test
    void theKubeletsPathsNameThePod() throws IOException {
        Path pods = directory.resolve("shop_web-0_0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f/nginx/0.log");
        Files.createDirectories(pods.getParent());
        Files.writeString(pods, wrap(CRI, List.of(ACCESS)));
        Files.writeString(
                directory.resolve("web-0_shop_nginx-" + "ab".repeat(32) + ".log"), wrap(DOCKER, List.of(ACCESS)));
        assertThat(rows("", "-f namespace,pod,container", directory.toString())).containsExactly("2 shop web-0 nginx");
    }

    @Test
    void aGivenFormatDescribesTheWholeLineIfItCanAndElseWhatIsInside() {
        String log = wrap(SYSLOG, List.of(ACCESS));
        assertThat(rows(log, "-f client,host --log-format combined")).containsExactly("1 192.0.2.1 edge1");
        assertThat(rows(log, "-f who --log-format", "regex:^(?P<who>\\S+) "))
                .containsExactly("1 2025-03-11T00:00:01+00:00");
        assertThat(rows(wrap(CRI, List.of("a;b")), "-f one,stream --log-format", "regex:^(?P<one>\\w);"))
                .containsExactly("1 a stdout");
    }

    @Test
    void whatOnlyLooksLikeAPrefixIsLeftAlone() {
        assertThat(rows("example.com:80 " + ACCESS + "\n", "-f host,client"))
                .containsExactly("1 example.com 192.0.2.1");
        assertThat(rows(ACCESS.replace("192.0.2.1", "fe80::1") + "\n", "-f client"))
                .containsExactly("1 fe80::1");
        assertThat(rows("url=/a.php:b=1 c=2 d=3\n", "-f url")).containsExactly("1 /a.php:b=1");
        assertThat(rows("id | state\norder-1 | new\norder-2 | new\n", "-f state"))
                .containsExactly("2 new");
    }

    @Test
    void aLineWithoutTheEnvelopeIsRejectedByItsNumber() {
        CommandResult result = CommandResult.with(wrap(CRI, TRACE) + "torn\n", "-f", "level");
        assertThat(result.out()).isEqualTo("1 ERROR\n1 INFO\n");
        assertThat(result.err()).contains("1 of 3 lines", "line 7:", "(cri): 'torn'");
    }

    @Test
    void theSampleShowsEnvelopeFormatAndNames() {
        assertThat(rows(wrap("0.log:" + CRI, List.of(ACCESS)), "-f path --sample"))
                .contains(
                        "   FORMAT: combined in cri in grep (standard input)",
                        "    FIELD: source = 0.log",
                        "    FIELD: stream = stdout",
                        "    FIELD: path = /cart");
    }

    @Test
    void aFileThatFitsTwoFormatsNamesBothUntilOneIsChosen() {
        String mixed = JSON + "\n" + LOGFMT + "\n";
        assertThat(CommandResult.with(mixed, "-f", "path").err()).contains("standard input fits both json and logfmt");
        assertThat(CommandResult.with(mixed, "-f", "path", "--log-format", "logfmt")
                        .err())
                .doesNotContain("fits both");
        assertThat(CommandResult.with(JSON + "\ntorn\n", "-f", "path").err()).doesNotContain("fits both");
    }

    @Test
    void aFileThatFitsNoneShowsItsFirstLineAndAWayOutThatWorks() {
        CommandResult refused = CommandResult.with("notice: up\n", "-f", "level");
        String pattern = refused.err().split("'", -1)[2];

        assertThat(refused.err()).contains("which begins: notice: up");
        assertThat(CommandResult.with("notice: up\n", "-f", "level", "--log-format", pattern)
                        .out())
                .isEqualTo("1 notice:\n");
    }
}
