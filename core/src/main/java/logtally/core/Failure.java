package logtally.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A fault that the user can act on. Its message names the file or option, the cause and the way out. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int RUN_FAILED = 1;
    private static final int WRONG_USAGE = 2;

    private final int exitStatus;

    public Failure(int exitStatus, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exitStatus = exitStatus;
    }

    /** The command or the config is wrong. */
    public static Failure usage(String message) {
        return new Failure(WRONG_USAGE, message, null);
    }

    /** The command is right, but the run failed. */
    public static Failure run(String message) {
        return new Failure(RUN_FAILED, message, null);
    }

    /** As {@code cannot read a.log: no such file or directory}, given {@code cannot read a.log}. */
    public static Failure io(String action, IOException cause) {
        return new Failure(RUN_FAILED, action + ": " + reason(cause), cause);
    }

    /** Turns any exception that ended a run into a message for the user. */
    public static Failure of(Throwable thrown) {
        if (thrown instanceof Failure) {
            return (Failure) thrown;
        }
        if (thrown instanceof UncheckedIOException) {
            return of(requireNonNull(thrown.getCause()));
        }
        if (thrown instanceof IOException) {
            return new Failure(RUN_FAILED, reason((IOException) thrown), thrown);
        }
        String message = thrown instanceof OutOfMemoryError
                ? HeapUse.blameFiles()
                        .orElse("out of memory; lower --memory, --width or --max-line, or give Java a larger heap")
                : "internal error: " + thrown + "; --debug shows where";
        return new Failure(RUN_FAILED, message, thrown);
    }

    /** Why an I/O operation failed, without the path. NIO's exceptions hold only the path in their message. */
    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return String.valueOf(cause.getMessage()).contains("No AWS Credentials")
                    ? "no AWS credentials were found; check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, the profile or the role"
                    : "permission denied";
        }
        String reason =
                cause instanceof FileSystemException ? ((FileSystemException) cause).getReason() : cause.getMessage();
        if (reason == null) {
            return cause.toString();
        }
        if (reason.contains("NoSuchBucketException")) {
            return "no such bucket";
        }
        return KerberosAdvice.of(reason).orElse(reason.lines().findFirst().orElse(reason));
    }

    /** Whether the command or the config is wrong. */
    public boolean isUsage() {
        return exitStatus == WRONG_USAGE;
    }

    public int exitStatus() {
        return exitStatus;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
