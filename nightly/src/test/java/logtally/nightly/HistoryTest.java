package logtally.nightly;

import static logtally.nightly.Site.line;
import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import logtally.core.Failure;
import logtally.nightly.config.Config;
import logtally.nightly.query.Rollup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    private Site site;

    @BeforeEach
    void countTwoDaysAndLoseALog(@TempDir Path root) throws IOException {
        site = new Site(root, Site.PAGES);
        site.write("old.log", lines(10, 0, 3));
        site.write("new.log", line(10, "/b") + line(11, "/b") + line(11, "/c"));
        site.run();
        Files.delete(site.log("old.log"));
    }

    @Test
    void aChangedReportKeepsTheDaysThatLostALogUnlessForced() throws IOException {
        site.configure(Site.PAGES + "where = 'path!=/c'\n");
        assertThat(site.nightly().explain())
                .contains("read again: logs/new.log", "gone: 2025-03-10", "write: 2025-03-11");
        assertThat(site.run().warnings).singleElement().asString().contains("2025-03-10 (pages)");
        assertThatThrownBy(() -> site.rollup("pages")).hasMessageContainingAll("2025-03-10", "different definition");
        assertThat(site.rollup("pages", "--since", "2025-03-11")).isEqualTo("1 /b\n");
        site.run("--force");
        assertThat(site.rollup("pages")).isEqualTo("2 /b\n");
    }

    @Test
    void forceDoesNotTakeAnUnreadableLogForGone() throws IOException {
        byte[] damaged = Site.gzip(lines(10, 0, 3));
        damaged[damaged.length - 6] ^= 1;
        site.write("old.gz", damaged);
        site.configure(Site.PAGES + "where = 'path!=/c'\n");
        NightlyResult notes = site.run("--force");
        assertThat(notes.faults).singleElement().asString().contains("old.gz");
        site.write("old.gz", lines(10, 0, 3));
        site.run();
        assertThat(site.rollup("pages")).isEqualTo("3 /a\n2 /b\n");
        assertThat(notes.warnings).singleElement().asString().contains("2025-03-10", "--force waits");
    }

    @Test
    void rankingAndFormatAreNoChanges() throws IOException {
        assertThat(site.run("--output-format", "jsonl", "--min-count", "2").warnings)
                .isEmpty();
        assertThat(site.published())
                .doesNotContainKey("pages/2025-03-10.csv")
                .containsEntry(
                        "pages/2025-03-10.jsonl", "{\"day\":\"2025-03-10\",\"rank\":1,\"path\":\"/a\",\"count\":3}\n")
                .containsEntry(
                        "_days/2025-03-10.json",
                        "{\"day\":\"2025-03-10\",\"lines\":4,\"rejected\":0,\"reports\":{\"pages\":4},\"files\":[\"logs/new.log\",\"logs/old.log\"]}\n");
    }

    @Test
    void anotherZoneMovesLinesToADayThatHadNone() throws IOException {
        site.write("old.log", lines(10, 0, 3));
        site.run("--tz", "+14:00");
        assertThat(site.published().subMap("pages/", "pages0"))
                .containsOnlyKeys("pages/2025-03-11.csv", "pages/2025-03-12.csv");
    }

    @Test
    void keepDaysDropsTalliesAndKeepsResults() throws IOException {
        site.configure("keep-days = 9\n" + Site.PAGES);
        site.append("new.log", line(10, "/late") + line(11, "/c"));
        NightlyResult notes = site.run();
        assertThat(notes.warnings).singleElement().asString().contains("1 line", "2025-03-10");
        assertThat(notes.summary.total.filtered).isOne();
        assertThat(site.published()).containsEntry("pages/2025-03-10.csv", "rank,path,count\n1,/a,3\n2,/b,1\n");
        assertThatThrownBy(() -> site.rollup("pages")).hasMessageContainingAll("2025-03-10", "dropped");
        assertThat(site.rollup("pages", "--since", "2025-03-11")).isEqualTo("2 /c\n1 /b\n");
    }

    @Test
    void aRollUpFindsEverySpellingOfALevel() throws IOException {
        site.configure(Site.TOP + "[reports.levels]\nfields = 'level'\n");
        site.write("app.log", "2025-03-12 10:00:00,001 ERROR a.B - x\n2025-03-12 10:00:01,001 SEVERE a.B - y\n");
        site.now = site.now.plus(Duration.ofHours(2));
        site.run();
        assertThat(site.rollup("levels", "--since", "2025-03-12", "--where", "level=error"))
                .isEqualTo("1 ERROR\n1 SEVERE\n");
    }

    @Test
    void aRollUpThatComparesARunningDaySaysSo() throws IOException {
        site.append("new.log", line(18, "/b") + line(19, "/b") + line(20, "/b"));
        site.run();
        try (Rollup running =
                site.openRollup("pages", "--since", "2025-03-19", "--until", "2025-03-20", "--compare", "1d")) {
            assertThat(running.warnings).singleElement().asString().contains("same hours of 2025-03-20 as");
        }
    }

    @Test
    void aRollUpOfManyDaysKeepsDistinctExact() throws IOException {
        site.configure(Site.TOP + "[reports.urls]\nfields = 'path'\nmeasure = 'distinct:url'\n");
        for (int day = 12; day < 31; day++) {
            site.append(
                    "new.log",
                    lines(day, day, day + 2) + lines(day, day, day + 2).replace("Mar", "Apr"));
        }
        site.run();
        assertThat(site.rollup("urls", "--since", "2025-03-12")).isEqualTo("76 20 /a\n");
        assertThat(site.rollup("urls", "--since", "2025-03-12", "--per", "month"))
                .isEqualTo("2025-03 38 20 /a\n2025-04 38 20 /a\n");
    }

    @Test
    void theBuiltInSetLeavesOutWhatTheLogsLackAndIsAnOrdinaryConfig() throws IOException {
        String top = "own-hosts = ['Example.org']\n" + Site.TOP;
        site.configure(top);
        for (String host : List.of("www.example.org", "example.org", "notexample.org")) {
            site.append("new.log", line(12, "/").replace("\"-\"", "\"https://" + host + "/\""));
        }
        assertThat(site.nightly().explain()).contains("left out: slowest", "left out: countries", "2025-03-12");
        site.run();
        assertThat(site.rollup("referrers", "--since", "2025-03-12")).isEqualTo("1 notexample.org\n");
        assertThat(site.rollup("totals", "--since", "2025-03-12")).isEqualTo("3 300 1\n");

        site.configure(top + Config.defaults());
        assertThat(site.run().closingLines()).containsExactly("no new lines");
    }

    @ParameterizedTest
    @CsvSource({"true, shop", "false, shop", "false, agent"})
    void aNewReportMayUseAFieldThatOnlyTheOldOrOnlyTheNewLinesHave(boolean optional, String field) throws IOException {
        site.write("later.csv", "time,path,shop\n2025-03-12T10:00:00,/a,north\n");
        site.configure(Site.PAGES + "[reports.added]\nfields = '" + field + "'\noptional = " + optional + "\n");
        assertThat(site.run().faults).isEmpty();
        assertThat(site.rollup("added", "--since", "2025-03-11"))
                .isEqualTo(field.equals("shop") ? "2 -\n1 north\n" : "2 curl\n1 -\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            feilds = ['path']    | line 6: unknown key 'feilds'; did you mean 'fields'?
            min-count = -1       | line 6: --min-count takes
            grep = '('           | line 6:
            sort = 'sum:bytes'   | line 6: --sort sum:bytes is not among
            since = 'yesterday'  | line 6: --since takes a fixed date
            per = 'week'         | line 6: --per takes only day
            approx = true        | line 6: 'approx' makes no sense
            width = 2            | line 6: 'width' holds for all reports
            sed = ['a']          | line 6: 'sed' takes pairs
            where = 'nonesuch=1' | line 3: no input has the field 'nonesuch'
            [reports.'../up']    | line 6: '../up' cannot name
            number = 1           | line 6:
            """)
    void aWrongConfigIsRefusedWithItsLine(String line, String message) throws IOException {
        SortedMap<String, String> before = site.published();
        site.configure(Site.PAGES + line + "\n");
        assertThatThrownBy(site::run)
                .hasMessageContaining("nightly.toml, " + message)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.exitStatus()).isEqualTo(2));
        assertThat(site.published()).isEqualTo(before);
    }

    /** The fixture was written by the first release. Never make it anew: later releases must open it as it is. */
    @Test
    void versionOneOfTheStateIsOpenedAndContinued(@TempDir Path root) throws IOException {
        Site.copy(Path.of(System.getProperty("logtally.checkout"), "nightly/src/test/resources/state-v1"), root);
        Site old = new Site(root, Files.readString(root.resolve("nightly.toml")));
        assertThat(old.rollup("pages")).isEqualTo("3 300 100 100 100 2 1 100 1 /a\n1 100 100 100 100 1 1 100 1 /b\n");
        old.write(
                "access.log.1.gz",
                line(10, "/a") + line(10, "/b") + line(11, "/a") + line(11, "/a?x") + line(11, "/b"));
        assertThat(old.run().summary.total.lines()).isOne();
        assertThat(old.rollup("pages", "-n", "2")).endsWith("2 200 100 100 100 1 1 100 1 /b\n");
    }
}
