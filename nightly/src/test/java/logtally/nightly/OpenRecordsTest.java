package logtally.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenRecordsTest {
    private static final String STAMP = "2025-03-10T10:00:01.12Z ";
    private static final List<String> TRACE = List.of(
            "java.io.IOException: x",
            "\tat a.B.c(B.java:1)",
            "Caused by: java.sql.SQLException: y",
            "\tat a.B.d(B.java:2)");

    @TempDir
    Path root;

    private Site site(String directory) throws IOException {
        return new Site(
                root.resolve(directory),
                Site.TOP + "[reports.r]\nfields = ['level', 'message', 'root_cause']\nnumber = 0\n");
    }

    private static List<String> record(Random random) {
        boolean fails = random.nextInt(3) == 0;
        List<String> lines = new ArrayList<>(List.of("2025-03-10 10:00:01,120 " + (fails ? "ERROR" : "INFO")
                + " [main] shop.Pay: order " + random.nextInt(4)));
        lines.addAll(fails ? TRACE : List.of());
        return lines;
    }

    /** One record as a log of that kind holds it. */
    private static String written(String kind, Random random) {
        List<String> lines = record(random);
        if (kind.equals("csv")) {
            return "2025-03-10T10:00:01Z,INFO,\"" + String.join("\n", lines) + " \"\"x\"\"\",none\n";
        }
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            int cut = random.nextInt(3) == 0 ? 1 + random.nextInt(line.length() - 1) : 0;
            String head = line.substring(0, cut);
            String rest = line.substring(cut);
            text.append(
                    switch (kind) {
                        case "cri" ->
                            (cut > 0 ? STAMP + "stdout P " + head + "\n" : "") + STAMP + "stdout F " + rest + "\n";
                        case "docker" -> (cut > 0 ? docker(head) : "") + docker(rest + "\\n");
                        default -> line + "\n";
                    });
        }
        return text.toString();
    }

    private static String docker(String text) {
        return "{\"log\":\"" + text.replace("\t", "\\t") + "\",\"stream\":\"stdout\",\"time\":\"" + STAMP.strip()
                + "\"}\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "cri", "docker", "csv"})
    void aLogThatIsCutAtAnyByteGivesTheDirectAnswer(String kind) throws IOException {
        for (int seed = 0; seed < 2; seed++) {
            Random random = new Random(seed);
            Site site = site(kind + seed);
            StringBuilder log = new StringBuilder(kind.equals("csv") ? "time,level,message,root_cause\n" : "");
            for (int record = 0; record < 16; record++) {
                log.append(written(kind, random));
            }
            for (int from = 0, to; from < log.length(); from = to) {
                to = Math.min(log.length(), from + 1 + random.nextInt(log.length() / 5));
                to = random.nextBoolean() ? to : log.indexOf("\n", to - 1) + 1;
                site.append("app.log", log.substring(from, to));
                site.run();
            }
            site.now = site.now.plus(Duration.ofHours(2));
            site.run();
            assertThat(site.rollup("r"))
                    .as("seed %d", seed)
                    .isEqualTo(site.ask("-f", "level,message,root_cause", "-n", "0"));
        }
    }

    @Test
    void aPartWaitsForItsRestHoweverLongAndTheRunSaysSo() throws IOException {
        Site site = site("part");
        String start = "2025-03-10 10:00:01,120 INFO [main] shop.Pay: ";
        site.append(
                "app.log", (STAMP + "stdout F " + start + "whole\n").repeat(3) + STAMP + "stdout P " + start + "sp\n");
        site.now = site.now.plus(Duration.ofDays(3));
        assertThat(site.run().waiting).singleElement().asString().contains("last record", "app.log");
        site.append("app.log", STAMP + "stdout F lit\n");
        site.now = site.now.plus(Duration.ofHours(2));
        assertThat(site.run().waiting).isEmpty();
        assertThat(site.rollup("r")).isEqualTo("3 INFO whole -\n1 INFO split -\n");
    }

    @Test
    void aQuoteThatStaysOpenForADayIsAStrayOne() throws IOException {
        Site site = site("quote");
        String row = "2025-03-10T10:00:01Z,INFO,ok,none\n";
        site.append(
                "app.csv",
                "time,level,message,root_cause\n" + row.repeat(30) + "2025-03-10T10:00:01Z,INFO,\"open\n" + row);
        site.now = site.now.plus(Duration.ofHours(2));
        assertThat(site.run().waiting).hasSize(1);
        assertThat(site.rollup("r")).isEqualTo("30 INFO ok none\n");
        site.now = site.now.plus(Duration.ofDays(1));
        site.run();
        assertThat(site.rollup("r")).isEqualTo("31 INFO ok none\n");
    }

    @Test
    void theLastRecordOfARotatedLogCountsOnceTheWriterHasMovedOn() throws IOException {
        Site site = site("rotated");
        String line = "2025-03-10 10:00:01,120 INFO [main] shop.Pay: ";
        site.append("app.log", line + "a\n" + line + "b\n");
        site.run();
        assertThat(site.rollup("r")).isEqualTo("1 INFO a -\n");
        Files.copy(site.log("app.log"), site.log("app.log.1"), StandardCopyOption.COPY_ATTRIBUTES);
        site.run();
        site.write("app.log", line + "c\n");
        site.run();
        assertThat(site.rollup("r")).isEqualTo("1 INFO a -\n1 INFO b -\n");
    }
}
