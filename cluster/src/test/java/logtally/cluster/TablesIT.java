package logtally.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The relocated libraries of tables work beside the cluster's own. */
@ExtendWith(Cluster.Shared.class)
class TablesIT {
    @Test
    void aJobReadsParquetAndOrcFromHdfs(Cluster cluster) throws Exception {
        Path tables = Cluster.CHECKOUT.resolve("cli/src/test/resources/tables");
        for (String name : List.of("rows-spark.parquet", "rows-pyarrow-v2-zstd.parquet", "rows-pyarrow-zstd.orc")) {
            cluster.put("/tables/" + name, Files.readAllBytes(tables.resolve(name)));
        }
        List<String> question = List.of("-f", "zone,tags.0", "--per", "day", "--where", "seq>=70", "-m", "sum:cost");

        assertThat(cluster.hadoopJar(question, "/tables").out())
                .isNotEmpty()
                .isEqualTo(cluster.logtally(question, "tables").out());
    }
}
