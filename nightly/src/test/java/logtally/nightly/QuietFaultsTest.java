package logtally.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import logtally.core.Failure;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nights on which something is amiss that must not pass for a good run. The site's clock stands on 20 March. */
class QuietFaultsTest {
    private static final String SILENCE = "fail-if = ['count<1']\n";
    private static final String CRI = "2025-03-10T10:00:01.12Z stdout F ";

    private Site site;

    @BeforeEach
    void makeSite(@TempDir Path root) throws IOException {
        site = new Site(root, Site.PAGES);
    }

    private void nextNight() {
        site.now = site.now.plus(Duration.ofDays(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'lgos/*'              | no file matches 'inputs': lgos/*                   |
            'logs/acess*'         | no file matches 'inputs': logs/acess*              |
            'logs', 'web2/*.log'  | web2/*.log in 'inputs', and its directory does not |
            'logs', 'logs/*.gz'   |                                                    | no file matches logs/*.gz
            """)
    void inputsThatMatchNothingAreNamed(String inputs, String fault, String warning) throws IOException {
        site.write("access.log", Site.lines(10, 0, 2));
        site.configure(Site.PAGES.replace("'logs'", inputs));
        NightlyResult result = site.run();
        assertThat(String.join("", result.missingInputs))
                .matches(fault == null ? "" : ".*" + Pattern.quote(fault) + ".*");
        assertThat(String.join("", result.warnings)).matches(warning == null ? "" : Pattern.quote(warning) + ".*");
        assertThat(site.published().containsKey("pages/2025-03-10.csv")).isEqualTo(inputs.contains(","));
    }

    @Test
    void forceWaitsWhileADirectoryIsGone() throws IOException {
        site.configure(Site.PAGES.replace("'logs'", "'logs/one/*', 'logs/two/*'"));
        site.write("one/a.log", Site.lines(10, 0, 2));
        site.write("two/a.log", Site.lines(10, 2, 5));
        site.run();
        Files.move(site.log("two"), site.root.resolve("unmounted"));
        assertThat(site.run("--rebuild", "--force").missingInputs).hasSize(1);
        assertThat(site.rollup("pages")).isEqualTo("5 /a\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fields = ['path']\n", "measure = ['count']\n"})
    void silenceRaisesItsAlarmOnceForEachFinishedDay(String question) throws IOException {
        site.configure(Site.TOP + "[reports.up]\n" + question + SILENCE);
        site.write("a.log", Site.line(17, "/") + Site.line(19, "/"));
        assertThat(site.run().alarms).singleElement().asString().contains("on 2025-03-18, with no lines", "count<1");
        assertThat(site.run().alarms).isEmpty();
        nextNight();
        nextNight();
        assertThat(site.run().alarms).singleElement().asString().contains("on 2025-03-20, 2025-03-21, with no lines");
        assertThat(site.run().alarms).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"where = ['path=/pay']\n" + SILENCE, "fail-if = ['count<5']\n"})
    void anAlarmOnTooLittleWaitsUntilTheDayHasEnded(String keys) throws IOException {
        site.configure(Site.PAGES + keys);
        site.write("a.log", Site.line(20, "/"));
        assertThat(site.run().alarms).isEmpty();
        nextNight();
        assertThat(site.run().alarms).singleElement().asString().contains("on 2025-03-20: count<");
    }

    @Test
    void anAlarmOnTooMuchDoesNotWait() throws IOException {
        site.configure(Site.PAGES + "fail-if = ['count>1']\n");
        site.write("a.log", Site.lines(20, 0, 2));
        assertThat(site.run().alarms).hasSize(1);
    }

    /** In the first, the 20th has ended in the logs and not in UTC. In the second it is the other way round. */
    @ParameterizedTest
    @CsvSource({"+0900, 2025-03-20T18:17:00Z, 1", "-0800, 2025-03-21T04:00:00Z, 0"})
    void aDayEndsByTheClockOfTheLogs(String offset, Instant now, int alarms) throws IOException {
        site.configure(Site.PAGES + "fail-if = ['count<5']\n");
        site.now = now;
        site.write("a.log", Site.line(20, "/").replace("+0000", offset));
        assertThat(site.run().alarms).hasSize(alarms);
    }

    @Test
    void aFirstReportOfOnesOwnMustSayWhatBecomesOfTheBuiltInOnes() throws IOException {
        String own = Site.TOP + "[reports.methods]\nfields = ['method']\n[reports.status]\nfields = ['status']\n";
        site.configure(Site.TOP);
        site.write("a.log", Site.lines(10, 0, 2));
        site.run();
        site.configure(own);
        assertThatThrownBy(site::run)
                .hasMessageContainingAll("totals, hours", "built-in = true", "built-in = false")
                .matches(failure -> ((Failure) failure).isUsage());

        site.configure("built-in = true\n" + own);
        site.append("a.log", Site.lines(10, 2, 3));
        site.run();
        assertThat(site.rollup("pages") + site.rollup("methods") + site.rollup("status"))
                .isEqualTo("3 /a\n3 GET\n3 200\n");
        site.configure(own);
        assertThatThrownBy(site::run).hasMessageContaining("would stop");

        site.configure("built-in = false\n" + own);
        site.run();
        assertThatThrownBy(() -> site.rollup("pages")).hasMessageContaining("its reports are methods, status");
        site.configure("built-in = false\n" + Site.TOP);
        assertThatThrownBy(site::run).hasMessageContaining("line 1: 'built-in' is false");
    }

    @Test
    void takingOutAReportOfOnesOwnNeedsNoKey() throws IOException {
        site.write("a.log", Site.lines(10, 0, 2));
        site.run();
        site.configure(Site.PAGES.replace("reports.pages", "reports.paths"));
        site.run();
        assertThat(site.rollup("paths")).isEqualTo("2 /a\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logs", "logs/a.log', 'logs/old.zip/*.log"})
    void aBundleIsLeftUnreadWithThePlainReason(String inputs) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(site.log("old.zip")))) {
            zip.putNextEntry(new ZipEntry("b.log"));
            zip.write(Site.line(9, "/b").getBytes(UTF_8));
        }
        site.write("a.log", Site.lines(10, 0, 2));
        site.configure(Site.PAGES.replace("logs", inputs));
        assertThat(site.run().faults)
                .singleElement()
                .asString()
                .contains("old.zip", "nightly runs and --follow do not");
        assertThat(site.rollup("pages")).isEqualTo("2 /a\n");
    }

    static Stream<Arguments> startUps() {
        String request = Site.line(10, "/a");
        return Stream.of(
                Arguments.of("Starting the shop\n", request),
                Arguments.of(CRI + "Starting the shop\n", CRI + request),
                Arguments.of(CRI + "2025/03/10 10:00:00 [notice] 1#1: start worker processes\n", CRI + request),
                Arguments.of(
                        "{\"time\":\"2025-03-10T10:00:00Z\",\"msg\":\"starting\"}\n",
                        "{\"time\":\"2025-03-10T10:00:01Z\",\"path\":\"/a\",\"status\":200}\n"));
    }

    @ParameterizedTest
    @MethodSource("startUps")
    void aLogOfStartUpLinesWaitsForItsFirstRequests(String startUp, String request) throws IOException {
        site.configure(Site.TOP + "[reports.routes]\nfields = ['route']\nwhere = ['status=200']\n");
        site.write("a.log", startUp);
        for (int run = 0; run < 2; run++) {
            NightlyResult result = site.run();
            assertThat(result.faults).isEmpty();
            assertThat(result.closingLines())
                    .anyMatch(line -> line.matches(
                            "(?s)waiting: (logs/a.log may have only start-up|the last record of logs/a.log).*"));
        }
        site.append("a.log", request.repeat(3));
        assertThat(site.run().faults).isEmpty();
        assertThat(site.rollup("routes")).isEqualTo("3 /a\n");
    }

    @Test
    void aLogThatShowsNoFormatAfterADayOfSilenceIsAFault() throws IOException {
        site.write("a.log", "Starting the shop\n");
        nextNight();
        assertThat(site.run().faults).singleElement().asString().contains("cannot tell the format");
    }

    @ParameterizedTest
    @CsvSource({"stauts", "duration"})
    void aFieldThatTheFirstRequestsLackIsAMistakeAlsoAfterAnEmptyNight(String field) throws IOException {
        site.configure(Site.PAGES.replace("path", field));
        site.write("a.log", "");
        site.run();
        site.write("a.log", Site.line(10, "/a"));
        assertThatThrownBy(site::run).hasMessageContaining("no input has the field '" + field + "'");
    }
}
