package logtally.formats.write;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.result.RowSink;

/** The shapes in which a result is written. */
public enum OutputFormat {
    TEXT("txt"),
    TABLE("txt"),
    CSV("csv"),
    JSONL("jsonl"),
    PROMETHEUS("prom"),
    PARQUET("parquet");

    private final String extension;

    OutputFormat(String extension) {
        this.extension = extension;
    }

    public static OutputFormat named(String name) {
        for (OutputFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw Failure.usage("--output-format: '" + Printable.of(name)
                + "' is not one of text, table, csv, jsonl, prometheus, parquet");
    }

    /** Without the dot. */
    public String extension() {
        return extension;
    }

    /** Writes all periods to one stream. {@link RowSink#finish} flushes it and leaves it open. */
    public RowSink writer(Query query, OutputStream out) throws IOException {
        return this == TABLE ? table(query, new Columns(query), out) : writer(new Columns(query), out);
    }

    /** For rows that no query gives, in any format but a table. */
    public RowSink writer(Columns columns, OutputStream out) throws IOException {
        switch (this) {
            case TEXT:
                return new TextWriter(columns, out);
            case CSV:
                return new CsvWriter(columns, /* showsPeriod= */ true, /* showsGroup= */ true, out).withHeader();
            case PARQUET:
                return new ParquetResultWriter(columns, /* showsPeriod= */ true, out);
            case PROMETHEUS:
                return new PrometheusWriter(columns, out);
            default:
                return new JsonlWriter(columns, out);
        }
    }

    private static RowSink table(Query query, Columns columns, OutputStream out) {
        if (query.sets != null && query.sets.kind == SetQuestion.Kind.COHORTS) {
            return new CohortTableWriter(out);
        }
        boolean hasSeries = query.groupColumns() > 0 || query.asksForCount() || query.compare > 0 || query.sets != null;
        return hasSeries && query.keyColumns() == 0
                ? new FlatTableWriter(columns, out)
                : new TableWriter(columns, query.approx, out);
    }

    /** As {@link #writer}, for the file of one period and group. CSV and Parquet leave those to the file's name. */
    public RowSink fileWriter(Query query, OutputStream out) throws IOException {
        if (this == PARQUET) {
            return new ParquetResultWriter(new Columns(query), /* showsPeriod= */ false, out);
        }
        return this == CSV
                ? new CsvWriter(new Columns(query), /* showsPeriod= */ false, /* showsGroup= */ false, out).withHeader()
                : writer(query, out);
    }
}
