package logtally.job.hadoop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.formats.hadoop.PerDayOutputFormat;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.job.Plan;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** What {@code --explain} says of a job: its shape, and the same job as a command for Hadoop's own streaming jar. */
final class JobDescription {

    /** Hadoop's options, in the order of the data, and the properties that they set. */
    private static final List<Map.Entry<String, String>> OPTIONS = List.of(
            Map.entry("-inputformat", StreamingJob.INPUT_FORMAT),
            Map.entry("-mapper", StreamingJob.MAPPER),
            Map.entry("-combiner", StreamingJob.COMBINER),
            Map.entry("-partitioner", StreamingJob.PARTITIONER),
            Map.entry("-numReduceTasks", MRJobConfig.NUM_REDUCES),
            Map.entry("-reducer", StreamingJob.REDUCER),
            Map.entry("-outputformat", StreamingJob.OUTPUT_FORMAT));

    private JobDescription() {}

    static String of(JobSettings settings, Plan plan, JobShape shape) {
        String where = settings.isLocal() ? "local mode" : "on " + settings.job.get("mapreduce.framework.name");
        StringBuilder text = new StringBuilder("engine: hadoop, " + where + "\n");
        text.append("slices: " + shape.slices.size() + "\n");
        text.append("map tasks: " + shape.maps + ", " + memory(settings, Stage.MAP) + "\n");
        text.append("reduce tasks: " + shape.reducers + ", " + memory(settings, Stage.REDUCE) + "\n\n");
        if (plan.goal == Plan.Goal.RANKED && plan.queries.size() == 1) {
            settings.require(StreamingJob.PARTITION_BY, "-k1,2");
            settings.require(PerDayOutputFormat.PARTS, false);
            text.append(
                    "# logtally spreads each day over all reducers (-k1,3), merges their parts and checks the accounts.\n");
            text.append("# This command gives each day to one reducer, which writes its CSV file.\n");
        } else {
            text.append("# This command leaves the reducers' sorted parts, which logtally would then merge.\n");
        }
        text.append(
                "# The question and the files are in the logtally.* properties; -input is only for Hadoop's sake.\n");
        if (plan.slices.stream().anyMatch(slice -> slice.source.isPipe() || slice.source.isUrl())) {
            text.append("# A task cannot read a pipe or a URL: logtally copies it to a file first, and so must you.\n");
        } else if (!settings.isLocal() && plan.slices.stream().anyMatch(SliceInputFormat::isLocal)) {
            text.append("# Every node must see the file: inputs, which logtally would copy to the cluster first.\n");
        }
        return text + command(settings.shownProperties()) + "\n";
    }

    private static String memory(JobSettings settings, Stage stage) {
        String child = "each with a child of at most " + settings.job.get(stage.childHeap) + " MB";
        return settings.isLocal()
                ? child
                : child + " in a container of " + settings.job.get(stage.containerMemory) + " MB";
    }

    private static String command(SortedMap<String, String> properties) {
        List<String> options = new ArrayList<>();
        for (Map.Entry<String, String> option : OPTIONS) {
            options.add(option.getKey() + " " + properties.remove(option.getValue()));
        }
        StringJoiner command = new StringJoiner(" \\\n  ");
        command.add("hadoop jar hadoop-streaming.jar");
        // The option would replace the property.
        String usersJars = properties.remove("tmpjars");
        command.add("-libjars "
                + quoted(ChildProcess.jar().orElse("logtally.jar") + (usersJars == null ? "" : "," + usersJars)));
        properties.forEach((name, value) -> command.add("-D " + quoted(name + "=" + value)));
        options.forEach(command::add);
        return command.add("-input planned -output out").toString();
    }

    private static String quoted(String word) {
        return Printable.shellWord(word);
    }
}
