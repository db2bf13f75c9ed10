package logtally.formats.write;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowSink;
import org.jspecify.annotations.Nullable;

/** Writes each period of a result to a file of its own. */
final class PeriodFiles implements RowSink, Closeable {
    /** Makes a file, given its name. */
    interface Directory {
        OutputStream create(String name) throws IOException;
    }

    private final Directory directory;
    private final String path;
    private final Query query;
    private final OutputFormat format;
    private @Nullable OutputStream file;
    private @Nullable RowSink rows;

    /** The {@code path} names the directory in messages. */
    PeriodFiles(Directory directory, String path, Query query, OutputFormat format) {
        this.directory = directory;
        this.path = path;
        this.query = query;
        this.format = format;
    }

    @Override
    public void beginPeriod(String period, long lines, long keys) {
        try {
            endFile();
            file = directory.create(period + "." + format.extension());
            rows = format.fileWriter(query, file);
            rows.beginPeriod(period, lines, keys);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void row(Row row) {
        try {
            requireNonNull(rows).row(row);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void finish() {
        if (rows == null && query.period == Period.ALL) {
            beginPeriod(Period.ALL.word(), 0, 0);
        }
        try {
            endFile();
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private void endFile() throws IOException {
        if (file != null) {
            requireNonNull(rows).finish();
            close();
        }
    }

    private Failure cannotWrite(IOException cause) {
        return Failure.io("cannot write to " + path, cause);
    }

    /** Lets go of the open file, whole or not. */
    @Override
    public void close() throws IOException {
        OutputStream open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }
}
