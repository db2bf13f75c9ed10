package logtally.report.page;

import logtally.core.query.Query;
import org.jspecify.annotations.Nullable;

/** What the pages know of one report, as the config defines it today. */
public final class ShownReport {
    /** Also the directory of its result files, beside the pages. */
    public final String name;

    public final String title;
    public final Query query;
    /** Of its result files, without the dot. */
    public final String extension;
    /** Why it is left out, as in {@code the logs have no field "duration"}; null if it is not. */
    public final @Nullable String leftOut;

    public ShownReport(String name, String title, Query query, String extension, @Nullable String leftOut) {
        this.name = name;
        this.title = title;
        this.query = query;
        this.extension = extension;
        this.leftOut = leftOut;
    }
}
