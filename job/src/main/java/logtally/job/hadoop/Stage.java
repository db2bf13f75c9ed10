package logtally.job.hadoop;

import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/** The two kinds of task, with the names of the properties that they differ in. */
enum Stage {
    MAP("map", TaskType.MAP, MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS),
    REDUCE("reduce", TaskType.REDUCE, MRJobConfig.REDUCE_MEMORY_MB, MRJobConfig.REDUCE_JAVA_OPTS);

    final String label;
    final TaskType type;
    final String containerMemory;
    final String taskOptions;
    final String adminOptions;
    final String childHeap;

    Stage(String label, TaskType type, String containerMemory, String taskOptions) {
        this.label = label;
        this.type = type;
        this.containerMemory = containerMemory;
        this.taskOptions = taskOptions;
        this.adminOptions = "mapreduce.admin." + label + ".child.java.opts";
        this.childHeap = "logtally." + label + ".child.heap.mb";
    }
}
