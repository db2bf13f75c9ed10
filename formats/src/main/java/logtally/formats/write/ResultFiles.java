package logtally.formats.write;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import logtally.core.Failure;
import logtally.core.account.Summary;
import logtally.core.query.Period;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** Writes a result to the files of its {@link ResultLayout}, one open at a time. */
public final class ResultFiles implements RowSink, Closeable {
    /** Where the files go. A name is a path within the result, with slashes. */
    public interface Place {
        OutputStream create(String name) throws IOException;

        /** Takes back a file that is whole, to close it. */
        default void complete(String name, OutputStream file) throws IOException {
            file.close();
        }
    }

    private final Place place;
    private final String path;
    private final ResultLayout layout;
    private String name = "";
    private @Nullable OutputStream file;
    private @Nullable RowSink rows;
    private long mostLines;
    private @Nullable Summary summary;

    /** The {@code path} names the directory in messages. */
    public ResultFiles(Place place, String path, ResultLayout layout) {
        this.place = place;
        this.path = path;
        this.layout = layout;
    }

    @Override
    public void accounts(Summary ofRun) {
        summary = ofRun;
    }

    @Override
    public void expect(long groups, long most) {
        mostLines = most;
        if (groups > ResultLayout.MAX_FILES && !layout.isOneFile()) {
            throw Failure.run("the result would be " + groups + " files in " + path + ", and the limit is "
                    + ResultLayout.MAX_FILES + "; take fewer groups or longer periods, or write it to standard output");
        }
    }

    @Override
    public void begin(RowGroup group) {
        writing(() -> {
            open(layout.fileOf(group));
            requireNonNull(rows).begin(group);
        });
    }

    private void open(String next) throws IOException {
        if (!next.equals(name)) {
            endFile();
            name = next;
            file = place.create(name);
            rows = layout.writer(file);
            if (summary != null && layout.isOneFile()) {
                rows.accounts(summary);
            }
            rows.expect(1, mostLines);
        }
    }

    @Override
    public void row(Row row) {
        writing(() -> requireNonNull(rows).row(row));
    }

    @Override
    public @Nullable RowSink fork(ByteArrayOutputStream buffer) throws IOException {
        return requireNonNull(rows).fork(buffer);
    }

    @Override
    public void join(ByteArrayOutputStream buffer) {
        writing(() -> requireNonNull(rows).join(buffer));
    }

    @Override
    public void finish() {
        if (rows == null && layout.isOneFile()) {
            begin(new RowGroup(Period.ALL.word(), 0, 0));
        }
        writing(this::endFile);
    }

    private void endFile() throws IOException {
        OutputStream whole = file;
        if (whole != null) {
            requireNonNull(rows).finish();
            file = null;
            place.complete(name, whole);
        }
    }

    private void writing(IORunnable step) {
        try {
            step.run();
        } catch (IOException e) {
            throw Failure.io("cannot write to " + path, e);
        }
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
