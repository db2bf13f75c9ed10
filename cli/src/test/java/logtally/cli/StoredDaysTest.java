package logtally.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What nightly runs store gives the same rows as the logs themselves. */
class StoredDaysTest {
    @TempDir
    Path directory;

    private Path config(String report) throws IOException {
        return Files.writeString(
                directory.resolve("n.toml"), "inputs = ['*.log']\noutput = 'r'\n[reports.keys]\n" + report);
    }

    private static String run(String words) {
        CommandResult result = CommandResult.with("", words.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    private static String line(int day, String fields) {
        return "ts=" + LocalDate.of(2025, 1, 1).plusDays(day) + "T10:00:00Z " + fields + "\n";
    }

    /** More days than are merged at once, and on the first more keys than are listed as its leading ones. */
    @Test
    void manyDaysOfManyKeys() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int day = 0; day < 35; day++) {
            for (int key = 0; key < (day == 0 ? 700 : 20); key++) {
                lines.append(line(day, "k=" + key).repeat(1 + (key + day) % 97 / 8));
            }
        }
        Path log = Files.writeString(directory.resolve("a.log"), lines);
        Path config = config("fields = ['k']\nnumber = 10");
        run("report " + config);

        assertThat(run("rollup " + config + " keys -n 0")).isEqualTo(run("-f k -n 0 " + log));
        assertThat(directory.resolve("r/keys/2025-01-01.csv"))
                .hasContent(run("-f k --until 2025-01-01 --output-format csv " + log));
    }

    @Test
    void twoCopiesOfALogThatGrowApartEachAddTheirOwnLines() throws IOException {
        String shared = line(0, "k=shared");
        Path first = Files.writeString(directory.resolve("a.log"), shared);
        Path config = config("fields = ['k']");
        run("report " + config);
        Path second = Files.writeString(directory.resolve("b.log"), shared + line(0, "k=b"));
        Files.writeString(first, line(0, "k=a"), APPEND);
        run("report " + config);
        Files.writeString(second, line(1, "k=b"), APPEND);
        run("report " + config);

        assertThat(run("rollup " + config + " keys")).isEqualTo("2 b\n1 a\n1 shared\n");
    }

    @Test
    void aGroupThatADayNoLongerHasLosesItsFile() throws IOException {
        Files.writeString(directory.resolve("a.log"), line(0, "g=x k=a") + line(0, "g=y k=b"));
        run("report " + config("fields = ['k']\nby = ['g']"));
        assertThat(directory.resolve("r/keys/g=y/2025-01-01.csv")).exists();

        run("report " + config("fields = ['k']\nby = ['g']\nwhere = ['k=a']"));

        assertThat(directory.resolve("r/keys/g=x/2025-01-01.csv")).hasContent("rank,k,count\n1,a,1\n");
        assertThat(directory.resolve("r/keys/g=y/2025-01-01.csv")).doesNotExist();
    }

    @Test
    void aJsonDocumentThatWasCountedByRecordsIsNotCountedAgainByLines() throws IOException {
        Files.writeString(directory.resolve("a.log"), """
                [{"ts": "2025-01-01T10:00:00Z", "k": "a"},
                 {"ts": "2025-01-01T11:00:00Z", "k": "a"}]
                """);
        run("report " + config("fields = ['k']"));

        CommandResult second = CommandResult.with("", "report", "" + config("fields = ['k']\nlog-format = 'logfmt'"));

        assertThat(second.status()).isEqualTo(2);
        assertThat(second.err()).contains("would cut the JSON", "an output of their own");
    }
}
