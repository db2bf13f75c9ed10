package logtally.nightly;

import static logtally.nightly.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another zone, time field or time format puts lines that were counted before in other days. */
class ClockChangeTest {
    /** The lines of {@link Site#line} are at 10:00 UTC, and so on the next day here. */
    private static final String EAST = "[reports.east]\nfields = 'path'\ntz = '+14:00'\n";

    private Site site;

    @BeforeEach
    void makeSite(@TempDir Path root) throws IOException {
        site = new Site(root, Site.PAGES);
    }

    @Test
    void aCorrectedTimeFormatMovesLinesByMonths() throws IOException {
        site.write("a.csv", "time,path\n02/03/2025 10:00,/a\n01/03/2025 10:00,/b\n");
        site.run("--time-format", "MM/dd/yyyy HH:mm");
        site.run("--time-format", "dd/MM/yyyy HH:mm");
        assertThat(site.published().subMap("pages/", "pages0"))
                .containsOnlyKeys("pages/2025-03-01.csv", "pages/2025-03-02.csv")
                .containsEntry("pages/2025-03-02.csv", "rank,path,count\n1,/a,1\n");
    }

    @Test
    void aNewReportWithItsOwnTimeFieldReadsLogsOfDaysOutsideItsSpan() throws IOException {
        site.write("a.csv", "time,due,path\n2025-03-10T10:00:00,2025-06-01T10:00:00,/a\n");
        site.run();
        site.configure(Site.PAGES + "[reports.due]\nfields = 'path'\ntime-field = 'due'\nsince = 2025-05-01\n");
        site.run();
        assertThat(site.rollup("due", "--per", "day")).isEqualTo("2025-06-01 1 /a\n");
    }

    @Test
    void aReportInAnotherZoneGetsTheLinesThatCameWhileItWasOutOfTheConfig() throws IOException {
        site.configure(Site.PAGES + EAST);
        site.write("a.log", lines(10, 0, 2));
        site.run();
        site.configure(Site.PAGES);
        site.append("a.log", lines(10, 2, 3));
        site.run();
        site.configure(Site.PAGES + EAST);
        site.run();
        assertThat(site.rollup("east")).isEqualTo("3 /a\n");
    }

    @Test
    void aReportWithItsOwnTimeFieldGetsTheLinesThatCameWhileItWasOutOfTheConfig() throws IOException {
        String due = "[reports.due]\nfields = 'path'\ntime-field = 'due'\n";
        site.configure(Site.PAGES + due);
        site.write("a.csv", "time,due,path\n2025-03-10T10:00:00,2025-06-01T10:00:00,/a\n");
        site.run();
        site.configure(Site.PAGES);
        site.append("a.csv", "2025-03-11T10:00:00,2025-06-01T11:00:00,/a\n");
        site.run();
        site.configure(Site.PAGES + due);
        site.run();
        assertThat(site.rollup("due", "--per", "day")).isEqualTo("2025-06-01 2 /a\n");
    }

    @Test
    void aDayNextToForgottenLogsIsNotWholeInAnotherZone() throws IOException {
        site.write("a.log", lines(10, 0, 2));
        site.write("b.log", lines(11, 0, 3));
        site.run();
        Files.delete(site.log("a.log"));
        site.configure("keep-days = 9\n" + Site.PAGES);
        site.run();
        site.configure("keep-days = 9\n" + Site.PAGES + EAST);
        assertThat(site.run().warnings).singleElement().asString().contains("2025-03-11 (east)");
        assertThatThrownBy(() -> site.rollup("east", "--since", "2025-03-11")).hasMessageContaining("lack lines");
    }

    @Test
    void aDaysLinesAreThoseOfTheFirstReportsClock() throws IOException {
        site.configure(Site.PAGES + EAST);
        site.write("a.log", lines(10, 0, 5) + lines(11, 0, 2));
        site.run();
        assertThat(site.published().get("_days/2025-03-11.json")).contains("\"lines\":2,", "\"east\":5");
    }
}
