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
            "-f day,hour",
            "--per hour -m min:time",
            "--per 5m --tz Asia/Tokyo -m count",
            "-m count --since 2025-03-10");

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

            List<String> columns = Tables.footerOf(Tables.filesUnder(lake).get(0)).schema.stream()
                    .skip(1)
                    .map(column -> column.name.replace(' ', '·'))
                    .filter(name -> !NOT_ASKED.contains(name))
                    .toList();
            List<String> questions = new ArrayList<>(sample.expect.has("day") ? OF_TIME : List.of());
            columns.forEach(name -> questions.add("-f " + name));
            columns.stream()
                    .filter(List.of("status", "bytes", "duration")::contains)
                    .forEach(name -> questions.add("-m count,sum:" + name + ",count:" + name + ">=0"));
            for (String question : questions) {
                // A format's column may be one that this log never fills, which a question on the log refuses.
                CommandResult ofLog = Tables.run("-w 1 " + question, log);
                String ofNoValue = question.startsWith("-f") ? "1 -\n" : "1 - 0\n";
                assertThat(Tables.run("-w 1 " + question, lake).out())
                        .as("%s on %s", question, sample.text)
                        .isEqualTo(ofLog.status() == 2 ? ofNoValue : ofLog.out());
            }
            for (String name : sample.expect.keys()) {
                if (!columns.contains(name) && !NOT_ASKED.contains(name)) {
                    assertDerivedOrRefused(name.replace(' ', '·'), log, lake);
                }
            }
        }
    }

    /** A field that is no column, such as a pair in a message, is exported only when it is named. */
    private static void assertDerivedOrRefused(String name, Path log, Path lake) {
        CommandResult ofLog = Tables.run("-w 1 -f " + name, log);
        CommandResult ofLake = Tables.run("-w 1 -f " + name, lake);
        if (ofLake.status() == 2 && ofLog.status() == 0) {
            answer("export -w 1 --overwrite -f " + name + " -o", lake + ".named", log);
            ofLake = Tables.run("-w 1 -f " + name, lake + ".named");
        }
        assertThat(ofLake.out()).as(name).isEqualTo(ofLog.out());
    }
}
