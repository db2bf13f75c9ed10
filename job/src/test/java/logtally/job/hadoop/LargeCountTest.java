package logtally.job.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import logtally.core.input.Reading;
import logtally.core.query.Query;
import logtally.core.shuffle.BlockLines;
import logtally.formats.hadoop.PerDayOutputFormat;
import logtally.formats.hadoop.PlainLocalFileSystem;
import logtally.formats.storage.Storage;
import logtally.job.Plan;
import logtally.job.Progress;
import logtally.job.Resources;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.streaming.PipeMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeCountTest {
    /** No test can map so many lines, so here {@code cat} is the mapper, and its input is what mappers would write. */
    @Test
    void countsPastThirtyTwoBitsThroughCombinerShuffleAndReducer(@TempDir Path dir) throws Exception {
        Path input = Files.createDirectory(dir.resolve("input"));
        for (String file : List.of("one", "two")) {
            Files.writeString(input.resolve(file), "0\tall\t0\t0\tall\tTAG1key\t\t3000000000\0\n".repeat(2));
        }
        Plan plan = new Plan(List.of(new Query.Builder().build()), Reading.DEFAULT, Plan.Goal.RANKED, List.of());
        Resources resources = new Resources();
        Storage storage = JobRun.QUIET.storage();
        JobSettings settings = new JobSettings(new JobConf());
        settings.require(Hadoop.LOCAL_FILE_SYSTEM, PlainLocalFileSystem.class);
        StreamingJob.describe(settings, plan, new JobShape(plan, resources, settings, () -> 1), resources, false);
        settings.require(StreamingJob.INPUT_FORMAT, TextInputFormat.class);
        settings.require(StreamingJob.MAPPER, PipeMapper.class);
        settings.require("stream.map.streamprocessor", "cat");
        settings.require("stream.num.map.output.key.fields", BlockLines.KEY_FIELDS);
        settings.require(PerDayOutputFormat.PARTS, false);
        FileInputFormat.addInputPaths(settings.job, input.toString());

        try (Workspace workspace = Workspace.local(settings, storage, dir)) {
            workspace.receiveOutputOf(settings);
            new LocalSubmission(settings, 0).run(Progress.SILENT, false);

            assertThat(Path.of(workspace.output()).resolve("all.csv"))
                    .hasContent("rank,key,count\n1,key,12000000000\n");
        }
    }
}
