package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The libraries of tables, as the packaged jar has them. */
class TablesIT {
    @TempDir
    Path directory;

    @Test
    void theyAreRelocatedAndLoadedOnlyForATable() throws Exception {
        try (ZipFile jar =
                new ZipFile(Shell.CHECKOUT.resolve("cli/target/logtally.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .filteredOn(name -> !name.matches("org/apache/hadoop/(streaming|typedbytes|record)/.*"))
                    .filteredOn(name -> name.matches("(META-INF/versions/\\d+/)?(org|shaded|io|com/google)/.*"))
                    .isEmpty();
        }
        String script = """
                loaded() {
                  LOGTALLY_JAVA_OPTS=-Xlog:class+load:file=classes logtally "$@" > /dev/null
                  echo $(grep -oE ' (logtally.shaded.)?org.apache.(parquet|orc|avro|hadoop)' classes | sort -u)
                }
                loaded -f path --per day "$EXAMPLE"
                # Without the class archive of exports, which holds the classes that -o needs.
                LOGTALLY_CACHE=/dev/null/none loaded export "$EXAMPLE"
                loaded -f zone "$CHECKOUT"/cli/src/test/resources/tables/rows-spark.parquet
                loaded -f zone "$CHECKOUT"/cli/src/test/resources/tables/rows-pyarrow-zstd.orc
                """;

        assertThat(Shell.run(directory, script).result()).isEqualTo("""


                logtally.shaded.org.apache.parquet
                logtally.shaded.org.apache.orc org.apache.hadoop
                """);
    }

    /** The rows are twice the heap, and each of the days has some in every part of the log. */
    @Test
    void anExportOfManyDaysInNoOrderStaysInASmallHeap() throws Exception {
        String script = """
                awk 'BEGIN { print "time,id,note"; for (n = 0; n < 300000; n++)
                  printf "%d-%02d-%02dT10:00:00Z,%d,%0300d\\n", 2020 + n % 5, 1 + n % 12, 1 + n % 13, n, n }' > a.csv
                LOGTALLY_JAVA_OPTS=-Xmx48m logtally export -w 2 --memory 16m -o lake a.csv
                cmp <(logtally --per day -m count,sum:id lake) <(logtally --per day -m count,sum:id a.csv)
                ls lake | grep -c day=
                """;

        assertThat(Shell.run(directory, script).result().strip()).isEqualTo("780");
    }
}
