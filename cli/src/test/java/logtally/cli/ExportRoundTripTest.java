package logtally.cli;

import static logtally.cli.Tables.answer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.Sample;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Questions by name give the same bytes on an export as on its logs, for every sample of the catalogue. */
class ExportRoundTripTest {
    private static final List<String> OF_TIME = List.of(
            "-f day,hour", "--per hour -m min:time", "--per 5m --tz Asia/Tokyo -m count", "-m count --since 2025-03-10");

    /** A stamp's spelling is not kept, and the rest are no fields of a record. */
    private static final List<String> NOT_ASKED = List.of("time", "utc_offset", "as_written");

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource("logtally.cli.OneReadingTest#formats")
    void everyFieldAndTimeComesBack(String format) throws IOException {
        for (Sample sample : Catalogue.fileOf(format).samples()) {
            Path log = Files.writeString(Files.createTempFile(directory, "", ".log"), sample.text + "\n");
            Files.setLastModifiedTime(log, FileTime.from(Instant.parse("2025-06-01T00:00:00Z")));
            Path lake = Path.of(log + ".lake");
            answer("export -w 1 -o", lake, log);

            List<String> names = new ArrayList<>(sample.expect.keys());
            Tables.footerOf(Tables.filesUnder(lake).get(0)).schema.stream()
                    .skip(1)
                    .forEach(column -> names.add(column.name));
            names.removeAll(NOT_ASKED);
            List<String> questions = new ArrayList<>(sample.expect.has("day") ? OF_TIME : List.of());
            names.stream().distinct().forEach(name -> questions.add("-f " + name.replace(' ', '·')));
            names.stream()
                    .filter(List.of("status", "bytes", "duration")::contains)
                    .forEach(name -> questions.add("-m count,sum:" + name + ",count:" + name + ">=0"));
            for (String question : questions) {
                assertThat(Tables.run("-w 1 " + question, lake).out())
                        .as("%s on %s", question, sample.text)
                        .isEqualTo(Tables.run("-w 1 " + question, log).out());
            }
        }
    }
}
