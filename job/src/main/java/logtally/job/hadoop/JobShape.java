package logtally.job.hadoop;

import java.util.List;
import java.util.function.LongSupplier;
import logtally.core.input.Slice;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.job.Plan;
import logtally.job.Resources;
import logtally.job.Slicer;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * How many tasks a job has, and the slices that they read. Each child warms up a JVM of its own, so tasks are as few as
 * will fill the slots.
 */
final class JobShape {
    /** Work, as {@link SliceInputFormat#cost} counts it, that is worth starting a JVM here, and a container there. */
    private static final long LEAST_LOCAL_TASK = 16L << 20;

    private static final long LEAST_CLUSTER_TASK = 256L << 20;

    /** About a minute of work, so that a retry costs little and others get their turn in the queue. */
    private static final long LARGEST_CLUSTER_TASK = 8L << 30;

    private static final long LOCAL_SLICE = 32L << 20;
    private static final long DEFAULT_HDFS_BLOCK = 128L << 20;
    private static final long LEAST_SLICE = 1L << 20;

    /** With this many, tasks differ little in size. */
    private static final int SLICES_PER_TASK = 8;

    /** Mappers send tallies and not lines, so few reducers keep up with many. */
    private static final int MAPS_PER_REDUCER = 8;

    private static final int MOST_REDUCERS = 64;

    /** More local reducers than {@code --width} gain nothing: each waits for a slot, and then starts a JVM. */
    private static final int MOST_LOCAL_REDUCERS = 16;

    final List<Slice> slices;
    final int maps;
    final int reducers;

    /** More than {@link #reducers} if local mode would not start so many. */
    final int reducersAsked;

    /** {@code slots} is asked only if the answer matters. */
    JobShape(Plan plan, Resources resources, JobSettings settings, LongSupplier slots) {
        boolean local = settings.isLocal();
        long wanted = settings.isFromUser(MRJobConfig.NUM_MAPS)
                ? Math.max(1, settings.job.getNumMapTasks())
                : mapsFor(SliceInputFormat.cost(plan.slices), local, slots);
        long block = local ? LOCAL_SLICE : settings.job.getLongBytes("dfs.blocksize", DEFAULT_HDFS_BLOCK);
        long sliceBytes = resources.sliceBytes == Resources.AUTO
                ? partOfBlock(block, plan.storedBytes() / wanted / SLICES_PER_TASK)
                : resources.sliceBytes;
        slices = Slicer.cut(plan.slices, sliceBytes);
        maps = (int) Math.min(wanted, slices.size());
        if (resources.reducers != Resources.AUTO) {
            reducersAsked = resources.reducers;
        } else if (settings.isFromUser(MRJobConfig.NUM_REDUCES)) {
            reducersAsked = Math.max(1, settings.job.getNumReduceTasks());
        } else {
            reducersAsked = (int) Math.max(
                    1,
                    local
                            ? Math.min(maps, resources.width)
                            : Math.min(MOST_REDUCERS, divideUp(maps, MAPS_PER_REDUCER)));
        }
        reducers = local ? Math.min(reducersAsked, Math.max(resources.width, MOST_LOCAL_REDUCERS)) : reducersAsked;
    }

    private static long mapsFor(long cost, boolean local, LongSupplier slots) {
        long worthwhile = divideUp(cost, local ? LEAST_LOCAL_TASK : LEAST_CLUSTER_TASK);
        if (worthwhile <= 1) {
            return 1;
        }
        long filling = Math.max(1, Math.min(worthwhile, slots.getAsLong()));
        return local ? filling : Math.max(filling, divideUp(cost, LARGEST_CLUSTER_TASK));
    }

    /** Halves the block size down to the wanted size, so that no slice lies across two of the file system's blocks. */
    private static long partOfBlock(long block, long wanted) {
        long bytes = block;
        while (bytes > wanted && bytes / 2 >= LEAST_SLICE) {
            bytes /= 2;
        }
        return bytes;
    }

    private static long divideUp(long amount, long unit) {
        return (amount + unit - 1) / unit;
    }
}
