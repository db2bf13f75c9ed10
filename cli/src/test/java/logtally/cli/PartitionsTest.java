package logtally.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest {
    @TempDir
    Path directory;

    private void save(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.writeString(directory.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void aLineThatArrivedLateCountsOnItsOwnDay(String engine) throws IOException {
        String line = "192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a HTTP/1.1\" 200 5\n";
        save("dt=2025-03-10/a.log", line);
        save("dt=2025-03-20/a.log", line + line.replace("10/Mar", "20/Mar"));
        Files.write(directory.resolve("b.tar"), BundlesTest.tar("dt=2025-04-01/a.log", line.getBytes(UTF_8)));

        assertThat(CommandResult.with(
                        "",
                        "--engine",
                        engine,
                        "-f",
                        "path",
                        "--since",
                        "2025-03-10",
                        "--until",
                        "2025-03-10",
                        directory.toString()))
                .isEqualTo(new CommandResult(0, "3 /a\n", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "k=a%2Fb%3A%20c, dir.k, a/b: c",
        "k=caf%C3%A9 é+%2541, dir.k, café é+%41",
        "k=100%/other=1, dir.k, 100%",
        "k=%zz%4, dir.k, %zz%4",
        "a%3Ab=c=d, dir.a:b, c=d",
        "k=%5F_HIVE_DEFAULT_PARTITION__, dir.k, __HIVE_DEFAULT_PARTITION__"
    })
    void hivesEscapesAreUndone(String partition, String field, String value) throws IOException {
        save(partition + "/a.log", "x\n");

        assertThat(CommandResult.with("", "-f", field, directory.toString()).out())
                .isEqualTo("1 " + value + "\n");
    }

    @Test
    void hivesDefaultPartitionHasNoValue() throws IOException {
        save("k=a/a.log", "x\n");
        save("k=__HIVE_DEFAULT_PARTITION__/a.log", "x\nx\n");

        assertThat(CommandResult.with("", "-f", "dir.k", directory.toString()).out())
                .isEqualTo("2 -\n1 a\n");
    }
}
