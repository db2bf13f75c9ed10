package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import logtally.core.Failure;
import org.apache.hadoop.util.DiskChecker.DiskErrorException;
import org.junit.jupiter.api.Test;

/** On texts in the form in which YARN gives them. */
class DiagnosticsTest {
    @Test
    void findsTheInnermostCause() {
        String trace = "Error: java.io.IOException: Spill failed\n\tat a.B.c(B.java:1)\n"
                + "Caused by: org.apache.hadoop.fs.FSError: java.io.IOException: No space left on device\n\tat d.E.f(E.java:2)";

        assertThat(Diagnostics.of("it failed", trace)).hasMessage("it failed: No space left on device");
    }

    @Test
    void namesAFullTemporaryDirectoryAndNoOtherFault() {
        Failure full = Diagnostics.of("it failed", new DiskErrorException("Could not find any valid local directory"));
        assertThat(Diagnostics.namingFullDisk(full, Path.of("/small")))
                .hasMessageContainingAll("/small", "No space left", "--temp-dir");
        Failure other = Failure.run("cannot read a.log");
        assertThat(Diagnostics.namingFullDisk(other, Path.of("/small"))).isSameAs(other);
    }

    @Test
    void quotesAContainerThatDidNotStart() {
        String said = """
                Application application_1 failed 2 times due to AM Container for appattempt_1 exited with  exitCode: 1
                Last 4096 bytes of prelaunch.err :
                Last 4096 bytes of stderr :
                log4j:WARN No appenders
                Error: Could not find or load main class MRAppMaster

                For more detailed output, check the page.
                """;

        assertThat(Diagnostics.of("it failed", said))
                .hasMessage("it failed: Could not find or load main class MRAppMaster");
    }

    @Test
    void saysWhichLimitAContainerPassed() {
        String said = "[2025-03-10 10:00:00.000]Container [pid=1,containerID=container_1] is running 4096B beyond the"
                + " 'PHYSICAL' memory limit. Current usage: 1.0 GB of 1 GB physical memory used; 1.9 GB of 2.1 GB"
                + " virtual memory used. Killing container.\nDump of the process-tree for container_1 :";

        assertThat(Diagnostics.of("it failed", said))
                .hasMessageContainingAll("1.0 GB of 1 GB physical", "raise mapreduce.map.memory.mb")
                .hasMessageNotContaining("Dump");
    }

    @Test
    void knowsJava8ByTheOptionThatItRefuses() {
        String said = """
                Last 4096 bytes of stderr :
                Unrecognized option: --add-opens=java.base/java.lang=ALL-UNNAMED
                Error: Could not create the Java Virtual Machine.
                """;

        assertThat(Diagnostics.of("it failed", said)).hasMessageStartingWith("it failed: Java 11 or later is needed");
    }
}
