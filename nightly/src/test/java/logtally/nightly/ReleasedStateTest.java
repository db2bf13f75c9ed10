package logtally.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import logtally.nightly.config.ReleasedWords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state in the fixture was written by version 0.1.0, from the logs beside it and from one that is gone. */
class ReleasedStateTest {
    @Test
    void itOpensWholeAndCarriesOn(@TempDir Path root) throws IOException {
        Site.copy(Path.of(System.getProperty("logtally.checkout"), "nightly/src/test/resources/state-0.1.0"), root);
        Site site = new Site(root, Files.readString(root.resolve("nightly.toml")));
        assertThat(site.rollup("pages")).isEqualTo("2 -\n2 /a\n1 /b\n");
        assertThat(site.rollup("error-shapes")).isEqualTo("2 order <*> failed\n");

        site.write(
                "shop.log",
                Files.readString(root.resolve("logs/shop.log"))
                        + "2025-03-11 10:00:00,000 SEVERE [main] shop.Pay: order 3 failed\n");

        site.now = site.now.plus(Duration.ofHours(2)); // A fresh log's last record would wait for its stack trace.
        assertThat(site.run().summary.total.lines()).isOne();
        assertThat(site.rollup("error-shapes", "--per", "day"))
                .isEqualTo(
                        "2025-03-09 1 order <*> failed\n2025-03-10 1 order <*> failed\n2025-03-11 1 order <*> failed\n");
        assertThat(site.rollup("exceptions")).isEqualTo("1 java.io.IOException java.io.IOException\n");
        assertThat(site.rollup("pages", "--where", "path!=-")).isEqualTo("2 /a\n1 /b\n");
    }

    @Test
    void aStoredDefinitionKeepsWhatItMeant() {
        assertThat(ReleasedWords.respelled(List.of(
                        "",
                        "--where",
                        "a=1 or b>c",
                        "--where",
                        "m = x or y",
                        "--sed",
                        "--where",
                        "a=\"1\"",
                        "--measure",
                        "max:time,rate:m=\"x\",sum:time",
                        "--sort",
                        "max:time",
                        "--fail-if",
                        "max:time > 5")))
                .containsExactly(
                        "",
                        "--where",
                        "a=\"1 or b>c\"",
                        "--where",
                        "m = x or y",
                        "--sed",
                        "--where",
                        "a=\"1\"",
                        "--measure",
                        "max:raw.time,rate:m=\"\"\"x\"\"\",sum:time",
                        "--sort",
                        "max:raw.time",
                        "--fail-if",
                        "max:raw.time > 5");
    }
}
