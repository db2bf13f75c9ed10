package logtally.job.hadoop;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import logtally.core.input.Slice;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.formats.hadoop.PerDayOutputFormat;
import logtally.formats.hadoop.S3Settings;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.job.Plan;
import logtally.job.Resources;
import logtally.job.child.ChildTask;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.streaming.PipeMapRunner;

/** What makes a configuration logtally's streaming job. Hadoop's own StreamJob would repack our jar to do this. */
final class StreamingJob {
    static final String INPUT_FORMAT = "mapred.input.format.class";
    static final String MAPPER = "mapred.mapper.class";
    static final String COMBINER = "mapred.combiner.class";
    static final String PARTITIONER = "mapred.partitioner.class";
    static final String REDUCER = "mapred.reducer.class";
    static final String OUTPUT_FORMAT = "mapred.output.format.class";
    private static final String SHIPPED_FILES = "tmpfiles";
    static final String PARTITION_BY = "mapreduce.partition.keypartitioner.options";

    /** Twice the pipe's own buffer, so that blocks go past it and are not copied. */
    private static final int FRAMED_BLOCKS = 2;

    /** What Hadoop needs from Java 17 on. */
    private static final String OPEN_MODULES = "--add-opens=java.base/java.lang=ALL-UNNAMED"
            + " --add-exports=java.base/sun.net.dns=ALL-UNNAMED --add-exports=java.base/sun.net.util=ALL-UNNAMED";

    private static final int LOCAL_REPORT_MILLIS = 200;

    private StreamingJob() {}

    /** Sets all but the job's input and where its files go. */
    static void describe(JobSettings settings, Plan plan, JobShape shape, Resources resources, boolean debug) {
        settings.override(MRJobConfig.JOB_NAME, "logtally");
        settings.require(SliceInputFormat.SPLITS, shape.maps);
        settings.require(MRJobConfig.NUM_REDUCES, shape.reducers);
        wire(settings);
        if (plan.slices.stream().anyMatch(slice -> S3Settings.SCHEME.equals(slice.source.location.getScheme()))) {
            S3Settings.ofProcess().address(settings.job).forEach(settings::require);
        }
        long memory;
        if (settings.isLocal()) {
            settings.override(LocalJobRunner.LOCAL_MAX_MAPS, resources.width);
            settings.override(LocalJobRunner.LOCAL_MAX_REDUCES, resources.width);
            settings.suggest(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, LOCAL_REPORT_MILLIS);
            memory = TaskMemory.shareThisMachine(settings, plan, resources);
        } else {
            settings.job.unset(Hadoop.LOCAL_FILE_SYSTEM);
            // A reducer closes a file for each day, and would wait 400 ms for many of them.
            settings.suggest("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 50);
            settings.suggest("dfs.client.block.write.locateFollowingBlock.retries", 10);
            // Reducers have little to fetch, and would hold containers that maps could use.
            settings.suggest(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 0.8);
            memory = TaskMemory.shareContainers(settings, resources);
            openModules(settings);
        }
        settings.suggest("io.file.buffer.size", 64 << 10);
        ChildTask task = new ChildTask(plan, memory, resources.blockSize, debug);
        task.buckets = shape.reducers;
        task.textBytes = plan.textBytes() / Math.max(1, shape.maps);
        settings.require(ChildProcess.TASK, task.encode());
    }

    /** Makes the job that {@link #describe} has set up one of mappers alone, which write an export's files. */
    static void export(JobSettings settings) {
        settings.require(MRJobConfig.NUM_REDUCES, 0);
        settings.require(PerDayOutputFormat.CHUNKS, true);
    }

    static void setInput(JobSettings settings, List<Slice> slices, Plan plan, Resources resources) throws IOException {
        SliceInputFormat.setInput(settings.job, slices, plan.reading, FRAMED_BLOCKS * resources.blockSize);
    }

    /** Through the distributed cache, as {@code -files} does. A local child finds them where the client did. */
    static void shipSideFiles(JobSettings settings, Plan plan, Function<SideFile, URI> location) {
        Map<String, String> files = new TreeMap<>();
        for (Query query : settings.isLocal() ? List.<Query>of() : plan.queries) {
            for (SideFile file : query.sideFiles()) {
                files.computeIfAbsent(file.shippedName(), name -> location.apply(file) + "#" + name);
            }
        }
        if (!files.isEmpty()) {
            List<String> all = new ArrayList<>(settings.job.getStringCollection(SHIPPED_FILES));
            all.addAll(files.values());
            settings.require(SHIPPED_FILES, String.join(",", all));
        }
    }

    /** A 3.4 client leaves these to the nodes with a placeholder, which keeps containers from starting on Hadoop 3.3. */
    private static void openModules(JobSettings settings) {
        settings.require("mapreduce.jvm.add-opens-as-default", false);
        for (String name :
                List.of(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, Stage.MAP.taskOptions, Stage.REDUCE.taskOptions)) {
            settings.require(name, (settings.job.get(name, "") + " " + OPEN_MODULES).trim());
        }
    }

    private static void wire(JobSettings settings) {
        settings.require(INPUT_FORMAT, SliceInputFormat.class);
        settings.require("mapred.map.runner.class", PipeMapRunner.class);
        settings.require(MAPPER, ChildMapper.class);
        settings.require(COMBINER, BlockCombiner.class);
        settings.require(PARTITIONER, KeyFieldBasedPartitioner.class);
        settings.require(PARTITION_BY, "-k1,3"); // By bucket too, or one reducer would get all of a day.
        settings.require(REDUCER, ChildReducer.class);
        settings.require(OUTPUT_FORMAT, PerDayOutputFormat.class);
        settings.require(PerDayOutputFormat.PARTS, true);
        settings.require(MRJobConfig.OUTPUT_KEY_CLASS, Text.class);
        settings.require(MRJobConfig.OUTPUT_VALUE_CLASS, Text.class);
        // With version 2, the files of a task that failed while it committed would stay.
        settings.require("mapreduce.fileoutputcommitter.algorithm.version", 1);
    }
}
