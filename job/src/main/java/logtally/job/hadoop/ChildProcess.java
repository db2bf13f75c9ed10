package logtally.job.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.shuffle.BlockLines;
import logtally.formats.hadoop.PerDayOutputFormat;
import logtally.job.child.Child;
import logtally.job.child.ChildTask;
import logtally.job.child.FailureNote;
import logtally.job.child.Frames;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/** The JVM that a task pipes its records through: how it is started, and why it failed. */
final class ChildProcess {
    /** The encoded {@link ChildTask}. */
    static final String TASK = "logtally.child.task";

    /** More options for the child's JVM, separated by spaces. They come last, and so win. */
    static final String JAVA_OPTIONS = "logtally.child.java.opts";

    /** Where the child may keep files. Default: the task's temporary directory. */
    static final String SCRATCH = "logtally.child.scratch";

    /** A system property with the launcher's option for its class archive, which the children of a local job share. */
    private static final String CLASS_ARCHIVE = "logtally.class.archive";

    /** Options meant for other JVMs would fight with the child's heap and collector. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final String STREAM_BUFFER_BYTES = "65536";
    private static final Pattern EXIT_STATUS = Pattern.compile("subprocess failed with code (\\d+)");
    private static final int KILLED = 128 + 9;

    private final JobConf job;
    private final Stage stage;
    private final Path scratch;
    private final Path note;
    private @Nullable RuntimeException failure;

    private ChildProcess(JobConf job, Stage stage) {
        this.job = job;
        this.stage = stage;
        scratch =
                Path.of(job.get(SCRATCH, System.getProperty("java.io.tmpdir"))).toAbsolutePath();
        note = scratch.resolve(job.get(MRJobConfig.TASK_ATTEMPT_ID) + ".failure");
    }

    /** Tells a job's children from other processes. */
    static String mark(String jobId) {
        return "-Dlogtally.job=" + jobId + ".";
    }

    /**
     * All that Hadoop's pipe classes get to see. They copy every property into the child's environment, where a long
     * value would keep it from starting.
     */
    private JobConf pipeSettings() {
        JobConf pipe = new JobConf(false);
        pipe.setClassLoader(job.getClassLoader());
        pipe.set("stream." + stage.label + ".streamprocessor", URLEncoder.encode(quoted(command()), UTF_8));
        pipe.set("stream.map.input.writer.class", FrameInputWriter.class.getName());
        pipe.setInt("stream.num.map.output.key.fields", exports() ? 1 : BlockLines.KEY_FIELDS);
        pipe.set("io.file.buffer.size", STREAM_BUFFER_BYTES);
        if (!UTF_8.name().equals(System.getProperty("sun.jnu.encoding"))) {
            pipe.set("stream.addenvironment", "LC_ALL=C.UTF-8");
        }
        return pipe;
    }

    private List<String> command() {
        List<String> command = new ArrayList<>();
        if (OPTION_VARIABLES.stream().anyMatch(System.getenv()::containsKey)) {
            command.add("/usr/bin/env");
            OPTION_VARIABLES.forEach(name -> command.addAll(List.of("-u", name)));
        }
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(mark(job.get(MRJobConfig.ID)));
        command.add("-Dlogtally.attempt=" + job.get(MRJobConfig.TASK_ATTEMPT_ID));
        command.add("-Xmx" + job.getLong(stage.childHeap, TaskMemory.LEAST_CHILD_HEAP_MB) + "m");
        command.add("-Djava.io.tmpdir=" + scratch);
        command.addAll(List.of(TaskMemory.SMALL_RESERVATIONS.split(" ")));
        command.addAll(JvmOptions.forChild(Runtime.version().feature()));
        String archive = System.getProperty(CLASS_ARCHIVE);
        if (archive != null) {
            command.addAll(List.of(archive, "-Xlog:disable")); // A JVM that cannot use the archive would say so.
        }
        command.addAll(List.of(job.getTrimmed(JAVA_OPTIONS, "").split(" +")));
        // An archive serves only the class path that it was made with.
        String ownPath = System.getProperty("java.class.path");
        command.addAll(List.of("-cp", archive != null ? ownPath : jar().orElse(ownPath)));
        command.addAll(List.of(Child.class.getName(), role(), note.toString()));
        return command;
    }

    private boolean exports() {
        return job.getBoolean(PerDayOutputFormat.CHUNKS, false);
    }

    private String role() {
        if (stage == Stage.MAP) {
            return exports() ? Child.EXPORT : Child.MAP;
        }
        return job.getBoolean(PerDayOutputFormat.PARTS, false) ? Child.REDUCE_TO_PARTS : Child.REDUCE_TO_FILES;
    }

    /** The path of logtally.jar; empty when the classes come from separate modules, as in unit tests. */
    static Optional<String> jar() {
        return Optional.ofNullable(ClassUtil.findContainingJar(Child.class))
                .filter(jar -> jar.equals(ClassUtil.findContainingJar(Failure.class)));
    }

    /** Streaming splits a command at spaces outside quotes, and knows no escape. */
    private static String quoted(List<String> command) {
        StringJoiner line = new StringJoiner(" ");
        for (String word : command) {
            String quote = word.contains("'") ? "\"" : "'";
            if (word.contains(quote)) {
                throw new IllegalArgumentException("Hadoop Streaming cannot pass on both kinds of quote in " + word);
            }
            line.add(quote + word + quote);
        }
        return line.toString();
    }

    /** Has one of Hadoop's pipe classes start the child, and sends it its task. */
    static ChildProcess start(JobConf job, Stage stage, Consumer<JobConf> configurePipe, Supplier<DataOutput> toChild) {
        ChildProcess child = new ChildProcess(job, stage);
        configurePipe.accept(child.pipeSettings());
        try {
            Frames.writeTask(job.get(TASK), toChild.get());
        } catch (IOException e) {
            throw child.explain(new UncheckedIOException(e), null);
        }
        return child;
    }

    void finish(Runnable closePipe, Supplier<@Nullable Throwable> pipeFailure) {
        try {
            closePipe.run();
        } catch (RuntimeException e) {
            throw explain(e, pipeFailure.get());
        }
    }

    /**
     * Puts the real cause in place of Hadoop's "subprocess failed with code 1".
     *
     * @param pipeFailure what stopped the task from taking the child's output, and so brought the child down
     */
    private RuntimeException explain(RuntimeException thrown, @Nullable Throwable pipeFailure) {
        if (failure == null) {
            failure = pipeFailure != null
                    ? new IllegalStateException(pipeFailure)
                    : new IllegalStateException(takeNote().orElseGet(() -> FailureNote.of(withoutNote(thrown))));
            LocalFailures.record(job.get(MRJobConfig.ID), failure);
        }
        return failure;
    }

    private Optional<String> takeNote() {
        try {
            String text = Files.readString(note);
            Files.delete(note);
            return Optional.of(text).filter(whole -> FailureNote.find(whole).isPresent());
        } catch (IOException noNote) {
            return Optional.empty();
        }
    }

    private Failure withoutNote(RuntimeException thrown) {
        Matcher exit = EXIT_STATUS.matcher(String.valueOf(thrown.getMessage()));
        String child = "the child process of a " + stage.label + " task ";
        if (!exit.find()) {
            return Failure.run(child + "stopped reading: " + thrown.getMessage());
        }
        return Failure.run(
                Integer.parseInt(exit.group(1)) == KILLED
                        ? child + "was killed; if memory ran out, lower --memory or raise " + stage.containerMemory
                        : child + "ended with status " + exit.group(1) + " and left no message; see its standard error,"
                                + " and check " + JAVA_OPTIONS + " and the free space in " + scratch);
    }
}
