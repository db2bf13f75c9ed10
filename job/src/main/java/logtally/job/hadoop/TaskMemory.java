package logtally.job.hadoop;

import java.io.File;
import logtally.core.Failure;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.job.Plan;
import logtally.job.Resources;
import logtally.job.child.Child;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Shares memory between each task's JVM and its child. Hadoop alone would give the task nearly all of it. */
final class TaskMemory {
    static final long LEAST_CHILD_HEAP_MB = 64;

    /** Deprecated, and still what many sites set. */
    private static final String ALL_TASKS_OPTIONS = "mapred.child.java.opts";

    /** YARN may also limit address space, of which each JVM would reserve over a gigabyte for classes and code. */
    static final String SMALL_RESERVATIONS = "-XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m";

    /** Sized for the site's larger heap, these would keep a JVM with ours from starting, or leave it no old space. */
    private static final String HEAP_SIZES =
            "(?<!\\S)(-Xm[snx]|-XX:(InitialHeap|MinHeap|MaxHeap|SoftMaxHeap|New|MaxNew|Old)Size=)\\d\\w*\\s*";

    private static final int MB_BITS = 20;

    /** What two JVMs take beside their heaps: classes, compiled code, threads and buffers. */
    private static final long OVERHEAD_MB = 256;

    private static final long LEAST_CONTAINER_MB = 512;

    /** A map task only passes blocks on and sorts; a reduce task holds what it fetches. The child gets the rest. */
    private static final long MAP_TASK_HEAP_MB = 512;

    private static final int TASK_SHARE = 3;

    /** A line is held by the reader, the key and the output, and a buffer doubles as it grows. */
    private static final int COPIES_OF_A_LINE = 8;

    private static final int HEAP_PER_LOOKUP_BYTE = 20;

    /** The mappers' tables leave little to sort, and a small job should not wait for a large buffer to be cleared. */
    private static final int INPUT_PER_SORT_BYTE = 8;

    private static final long MAX_SORT_MB = 100;

    private TaskMemory() {}

    /** YARN kills a container whose processes together outgrow it. Returns the most that a child's tables may take. */
    static long shareContainers(JobSettings settings, Resources resources) {
        JobConf job = settings.job;
        for (Stage stage : Stage.values()) {
            int container = job.getMemoryRequired(stage.type);
            if (container < LEAST_CONTAINER_MB) {
                throw Failure.usage("a task and its child need a container of " + LEAST_CONTAINER_MB + " MB; raise "
                        + stage.containerMemory + " from " + container);
            }
            settings.require(stage.containerMemory, container);
            long heaps = container - Math.max(OVERHEAD_MB, container / 10);
            long taskHeap = taskHeap(settings, stage, heaps);
            String adminOptions = job.get(stage.adminOptions, "");
            if (!withoutHeapSizes(adminOptions).equals(adminOptions.strip())) {
                settings.override(stage.adminOptions, withoutHeapSizes(adminOptions));
            }
            settings.suggest(stage.childHeap, Math.max(LEAST_CHILD_HEAP_MB, heaps - taskHeap));
            if (stage == Stage.MAP) {
                settings.override(MRJobConfig.IO_SORT_MB, Math.max(1, Math.min(MAX_SORT_MB, taskHeap / 4)));
            }
        }
        return resources.memoryGiven ? resources.memory : Long.MAX_VALUE;
    }

    /** A heap that the site chose for ordinary tasks is replaced. The user's is kept. */
    private static long taskHeap(JobSettings settings, Stage stage, long heaps) {
        String options = settings.job.get(stage.taskOptions, settings.job.get(ALL_TASKS_OPTIONS, ""));
        long chosen = JobConf.parseMaximumHeapSizeMB(options);
        if (chosen > 0 && (settings.isFromUser(stage.taskOptions) || settings.isFromUser(ALL_TASKS_OPTIONS))) {
            settings.require(stage.taskOptions, options);
            return chosen;
        }
        long least = LEAST_CONTAINER_MB / 4;
        long heap = Math.max(least, stage == Stage.MAP ? Math.min(MAP_TASK_HEAP_MB, heaps / TASK_SHARE) : heaps / 2);
        settings.require(
                stage.taskOptions, SMALL_RESERVATIONS + " " + withoutHeapSizes(options) + " -Xmx" + heap + "m");
        return heap;
    }

    private static String withoutHeapSizes(String options) {
        return options.replaceAll(HEAP_SIZES, "").strip();
    }

    /** Local tasks share this JVM's heap, and their children share {@code --memory}. Returns each child's share. */
    static long shareThisMachine(JobSettings settings, Plan plan, Resources resources) {
        long tables = resources.memory / resources.width;
        long heap = tables * Child.HEAP_PER_TABLE_BYTE
                + (long) plan.reading.maxLine * COPIES_OF_A_LINE
                + lookupBytes(plan) * HEAP_PER_LOOKUP_BYTE;
        for (Stage stage : Stage.values()) {
            settings.suggest(stage.childHeap, LEAST_CHILD_HEAP_MB + (heap >> MB_BITS));
        }
        long heapPerTask = Runtime.getRuntime().maxMemory() / resources.width;
        long sort =
                Math.min(heapPerTask / 4, SliceInputFormat.cost(plan.slices) / resources.width / INPUT_PER_SORT_BYTE);
        settings.override(MRJobConfig.IO_SORT_MB, Math.max(1, Math.min(MAX_SORT_MB, sort >> MB_BITS)));
        settings.override(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Math.min(heapPerTask / 2, MAX_SORT_MB << MB_BITS));
        return tables;
    }

    private static long lookupBytes(Plan plan) {
        return plan.queries.stream()
                .flatMap(query -> query.parsing.lookups.stream())
                .map(lookup -> lookup.path)
                .distinct()
                .mapToLong(path -> new File(path).length())
                .sum();
    }
}
