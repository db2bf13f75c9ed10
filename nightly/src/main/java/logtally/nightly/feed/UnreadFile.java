package logtally.nightly.feed;

import static java.util.Objects.requireNonNull;

import logtally.core.Failure;

/** A file that was set aside, and why. */
public final class UnreadFile {
    /** Every cause but {@code FAULT} goes away by itself. */
    public enum Cause {
        FAULT,
        KEEPS_MOVING,
        CUT_SHORT,
        /** It has lines that were counted in another file, which waits. */
        BLOCKED,
        STARTING_UP
    }

    public final LogFile file;
    public final Failure failure;
    public final Cause cause;

    UnreadFile(LogFile file, Cause cause) {
        this.file = file;
        this.cause = cause;
        failure = requireNonNull(file.fault());
    }

    @Override
    public String toString() {
        switch (cause) {
            case KEEPS_MOVING:
                return file.source + " keeps being replaced";
            case CUT_SHORT:
                return file.source + " is cut short, and may still be being written";
            case BLOCKED:
                return file.source + " has lines that were counted in " + requireNonNull(file.blockedBy).source;
            case STARTING_UP:
                return file.source + " may have only start-up lines so far: " + failure.getMessage();
            default:
                return failure.getMessage();
        }
    }
}
