package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Awkward files and a contested output, through real processes on both engines. */
class FilesIT {
    @TempDir
    Path directory;

    private Shell run(String engine, String script) throws Exception {
        return Shell.run(directory, "engine=(--engine " + engine + ")\n" + script);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void aDirectoryOfAwkwardFilesCountsEachLogOnce(String engine) throws Exception {
        Shell shell = run(engine, """
                mkdir in
                tr '\\n' '\\r' < "$EXAMPLE" > in/mac.log
                gzip < in/mac.log > in/mac.gz
                xz --format=lzma < "$EXAMPLE" > in/old.lzma
                cp "$EXAMPLE" in/new.log._COPYING_
                echo 'Enable AccessLog for ELB: demo' > in/ELBAccessLogTestFile
                cat in/mac.log | logtally "${engine[@]}" -f path -n 1 in -
                printf 'path,note\\r/a,"two\\nlines"\\r/a,x\\r' > mac.csv
                logtally "${engine[@]}" -f path mac.csv
                """);

        assertThat(shell.result()).isEqualTo(4 * 328 + " /\n2 /a\n");
        assertThat(shell.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void binaryDataInAnArchiveFailsByName(String engine) throws Exception {
        Shell shell = run(engine, """
                gzip < "$(command -v bash)" > program.gz
                logtally "${engine[@]}" -f 1 "$EXAMPLE" program.gz
                """);

        assertThat(shell.status()).isEqualTo(1);
        assertThat(shell.err()).contains("program.gz holds binary data");
        assertThat(shell.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void nightlyRunsFollowALogOfCarriageReturnsAsItGrowsAndIsPacked(String engine) throws Exception {
        Shell shell = run(engine, """
                printf 'inputs = ["in"]\\noutput = "r"\\n[reports.paths]\\nfields = ["path"]\\n' > n.toml
                mkdir in; echo 'Enable AccessLog for ELB: demo' > in/ELBAccessLogTestFile
                tr '\\n' '\\r' < "$EXAMPLE" > all
                head -c 100000 all > in/access.log; logtally report "${engine[@]}" n.toml >&2
                tail -c +100001 all >> in/access.log; logtally report "${engine[@]}" n.toml >&2
                gzip in/access.log; logtally report "${engine[@]}" n.toml >&2
                diff <(logtally rollup n.toml paths -n 0) <(logtally -f path -n 0 "$EXAMPLE")
                logtally rollup n.toml paths -n 1
                """);

        assertThat(shell.result()).isEqualTo("328 /\n");
    }

    /** Opening the pipe for writing waits until the first run, which has its lock by then, reads from it. */
    @ParameterizedTest
    @ValueSource(strings = {"threads", "hadoop"})
    void ofTwoRunsOnOneOutputTheFirstWins(String engine) throws Exception {
        Shell shell = run(engine, """
                mkfifo pipe
                logtally "${engine[@]}" -o results/out pipe & exec 3> pipe
                logtally "${engine[@]}" -o results/out --overwrite "$EXAMPLE" 3>&- || echo "second: $?"
                echo first >&3; exec 3>&-; wait $!
                ls -A results; cat results/out/all.csv
                """);

        assertThat(shell.result()).isEqualTo("second: 1\nout\nrank,key,count\n1,first,1\n");
        assertThat(shell.err()).contains("cannot write to results/out: another run is writing there");
    }

    /** The smaller heap fills while the files are listed, and the larger once they have been. */
    @ParameterizedTest
    @ValueSource(ints = {38, 46})
    void tooManyFilesForTheHeapAreNamedAsTheCause(int heap) throws Exception {
        Shell shell = Shell.run(directory, """
                mkdir in; seq 30000 | (cd in; split -l 1 -a 4)
                LOGTALLY_JAVA_OPTS=-Xmx%dm logtally -n 0 in 2>&1 | tee said || true
                LOGTALLY_JAVA_OPTS=$(grep -o -- '-Xmx[0-9]*m' said) logtally -n 0 in | wc -l
                """.formatted(heap));

        assertThat(shell.result()).matches("logtally: out of memory.* input files.*\n30000\n");
    }
}
