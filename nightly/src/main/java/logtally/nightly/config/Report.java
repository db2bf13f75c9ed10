package logtally.nightly.config;

/** One {@code [reports.NAME]} of a config, with what it takes from the top level. */
public final class Report {
    /** Counts every line by its hour, for the pages. No config can use this name. */
    public static final String HOURS = "_hours";

    public final String name;
    public final ReportDefinition definition;
    public final double maxBad;

    /** Whether it is left out, and not refused, while the logs lack one of its fields. */
    public final boolean optional;

    final Section section;

    Report(String name, ReportDefinition definition, double maxBad, boolean optional, Section section) {
        this.name = name;
        this.definition = definition;
        this.maxBad = maxBad;
        this.optional = optional;
        this.section = section;
    }

    public boolean isHours() {
        return name.equals(HOURS);
    }
}
