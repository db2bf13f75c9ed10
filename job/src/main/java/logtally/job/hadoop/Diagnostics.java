package logtally.job.hadoop;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.HeapUse;
import logtally.core.KerberosAdvice;
import logtally.job.child.FailureNote;
import org.apache.hadoop.util.DiskChecker.DiskErrorException;
import org.apache.hadoop.util.StringUtils;

/** Finds the cause in what Hadoop says of a failed task or job. */
final class Diagnostics {
    /** Matches the text before the cause, in a stack trace or in YARN's report of a container that did not start. */
    private static final Pattern LEADS_TO_CAUSE =
            Pattern.compile("Caused by: |Last \\d+ bytes of \\S+ :\n(?!Last)(?=\\S)");

    private static final Pattern LEADING_NAMES = Pattern.compile("^(Error: |\\[[^]]*]|([a-z]\\w*\\.)+[\\w$]+: )+");
    private static final Pattern OVER_MEMORY =
            Pattern.compile("memory limit. Current usage: (.*? virtual memory used)");
    private static final String NO_SPACE = "No space left on device";
    private static final String UNKNOWN_TO_JAVA_8 = "Unrecognized option: --add-";
    private static final int MAX_CHARS = 400;

    private Diagnostics() {}

    static Failure of(String what, Throwable thrown) {
        String trace = StringUtils.stringifyException(thrown);
        // A local job shares this process's heap.
        Optional<String> tooManyFiles =
                trace.contains(OutOfMemoryError.class.getName()) ? HeapUse.blameFiles() : Optional.empty();
        Failure found = tooManyFiles.map(Failure::run).orElseGet(() -> of(what, trace));
        return new Failure(found.exitStatus(), found.getMessage(), thrown);
    }

    /** Our own message if the text has one; otherwise {@code what}, and the innermost cause. */
    static Failure of(String what, String text) {
        return FailureNote.find(text)
                .orElseGet(
                        () -> Failure.run(what + ": " + KerberosAdvice.of(text).orElseGet(() -> cause(text))));
    }

    /** A local job writes nowhere but in {@code tempDir}, so a write that failed is that directory's fault. */
    static Failure namingFullDisk(Failure failure, Path tempDir) {
        String trace = StringUtils.stringifyException(failure);
        boolean noRoom = trace.contains(DiskErrorException.class.getName()) || trace.contains(NO_SPACE);
        if (!noRoom && !trace.contains("LocalFSFileOutputStream")) {
            return failure;
        }
        return new Failure(
                1,
                "the temporary directory " + tempDir + " cannot take the job's files: "
                        + (noRoom ? NO_SPACE : cause(trace)) + "\nChoose another with --temp-dir",
                failure);
    }

    private static String cause(String text) {
        Matcher overMemory = OVER_MEMORY.matcher(text);
        if (overMemory.find()) {
            return "YARN killed it for its memory (" + overMemory.group(1) + "); raise mapreduce.map.memory.mb and"
                    + " mapreduce.reduce.memory.mb";
        }
        if (text.contains(UnsupportedClassVersionError.class.getName()) || text.contains(UNKNOWN_TO_JAVA_8)) {
            return "Java 11 or later is needed, and a node runs an older one; name a newer JAVA_HOME in"
                    + " yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env";
        }
        if (text.contains(OutOfMemoryError.class.getName())) {
            return "Hadoop's own JVM ran out of memory; give it a larger heap, or lower --width";
        }
        Matcher lead = LEADS_TO_CAUSE.matcher(text);
        int innermost = 0;
        while (lead.find()) {
            innermost = lead.end();
        }
        String line = text.substring(innermost)
                .lines()
                .filter(candidate -> !candidate.isBlank() && !candidate.matches("(log4j:|SLF4J|WARNING).*"))
                .findFirst()
                .orElse("Hadoop gave no reason; --debug shows its log");
        String reason = LEADING_NAMES.matcher(line.strip()).replaceFirst("");
        return reason.length() > MAX_CHARS ? reason.substring(0, MAX_CHARS) + "..." : reason;
    }
}
