package logtally.job;

import logtally.formats.read.SourceReader;

/** A way of running a plan. All engines give the same bytes. */
public interface Engine {
    /** Pipes among the plan's sources are open in {@code reader}, which has looked into them. */
    Outcome run(Plan plan, SourceReader reader, Resources resources, Progress progress);

    /** What {@link #run} would do, in lines for the user. */
    String explain(Plan plan, Resources resources);
}
