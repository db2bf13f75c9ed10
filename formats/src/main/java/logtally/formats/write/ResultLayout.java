package logtally.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;

/** Which file of a directory each period and group of a result goes to. */
public final class ResultLayout {
    static final long MAX_FILES = 100_000;
    /** What most file systems allow for one name. */
    private static final int MAX_NAME_BYTES = 255;

    private final Query query;
    private final OutputFormat format;
    private final boolean partitioned;
    private final Columns columns;

    /** If {@code partitioned}, a period is a directory as a group is, and every file is called {@code part}. */
    public ResultLayout(Query query, OutputFormat format, boolean partitioned) {
        this.query = query;
        this.format = format;
        this.partitioned = partitioned;
        columns = new Columns(query);
    }

    /** Whether the result is one file, which is written even if it has no rows. */
    boolean isOneFile() {
        return (columns.period == null && columns.groups.isEmpty()) || (query.isTimeline() && !partitioned);
    }

    /** Its path within the directory, with slashes. */
    String fileOf(RowGroup group) {
        StringBuilder path = new StringBuilder();
        if (partitioned && columns.period != null) {
            path.append(directory(columns.period, group.period.getBytes(UTF_8)));
        }
        for (int index = 0; index < group.values.size(); index++) {
            path.append(directory(columns.groups.get(index), group.values.get(index)));
        }
        // HDFS takes no colon in a name.
        String period = isOneFile() ? Period.ALL.word() : group.period.replace(":", "");
        return path + (partitioned ? ResultNames.PART : period) + "." + format.extension();
    }

    private static String directory(String column, byte[] value) {
        String name = HiveNames.partition(column, value);
        if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw Failure.run("the " + column + " '" + Printable.excerpt(value, 0, value.length)
                    + "' is too long to name a directory (" + MAX_NAME_BYTES + " bytes, with its escapes);"
                    + " leave it out with --where, or write the result to standard output");
        }
        return name + "/";
    }

    RowSink writer(OutputStream out) throws IOException {
        return isOneFile() ? format.writer(query, out) : format.fileWriter(query, out);
    }
}
