package logtally.cli;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Failure;
import logtally.core.account.Summary;
import logtally.core.query.Query;
import logtally.core.shuffle.LineCursor;
import logtally.formats.storage.Storage;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.ResultDirectory;
import logtally.job.FileLines;
import logtally.job.Verdict;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import logtally.reducer.Rows;
import org.jspecify.annotations.Nullable;

/** Where a result goes: standard output or {@code -o}, with the accounts' warnings and {@code --summary}. */
final class Answer implements Closeable {
    private final Settings settings;
    private final Streams streams;
    private final @Nullable ResultDirectory directory;

    /** Refuses a place that cannot take the result now, not after the run. */
    Answer(Settings settings, Storage storage, Streams streams) throws IOException {
        this.settings = settings;
        this.streams = streams;
        checkSummary(settings);
        String output = settings.text(Option.OUTPUT);
        boolean writes = output != null && !settings.has(Option.EXPLAIN);
        directory =
                writes ? ResultDirectory.open(storage, requireNonNull(output), settings.has(Option.OVERWRITE)) : null;
    }

    static void checkSummary(Settings settings) {
        String summary = settings.text(Option.SUMMARY);
        if (summary != null && !canBeFile(Path.of(summary).toAbsolutePath())) {
            throw Failure.usage("--summary " + summary + " must be a file in a local directory that exists");
        }
    }

    private static boolean canBeFile(Path path) {
        return !Files.isDirectory(path) && Files.isDirectory(path.resolveSibling("."));
    }

    /** Reports the accounts, and then writes the rows if they allow it. */
    void give(Query query, Verdict verdict, LineCursor ranked, long error) throws IOException {
        writeSummary(settings, verdict.summary);
        verdict.check(query, settings.maxBad);
        verdict.warnings().forEach(streams::warn);
        writeRows(query, verdict.summary, ranked, error);
    }

    void writeRows(Query query, Summary summary, LineCursor ranked, long error) throws IOException {
        if (directory != null) {
            Rows.write(query, ranked, error, directory.rows(query, settings.outputFormat(OutputFormat.CSV)));
            directory.publish(summary);
        } else if (settings.has(Option.PER_DAY_FILES)) {
            Rows.write(
                    query, ranked, error, new FileLines(query, settings.outputFormat(OutputFormat.CSV), streams.out));
        } else {
            OutputFormat format =
                    settings.outputFormat(streams.outIsTerminal() ? OutputFormat.TABLE : OutputFormat.TEXT);
            Rows.write(query, ranked, error, format.writer(query, streams.out));
        }
    }

    static void writeSummary(Settings settings, Summary summary) {
        String file = settings.text(Option.SUMMARY);
        try {
            if (file != null) {
                Files.writeString(Path.of(file), summary.toJson());
            }
        } catch (IOException e) {
            throw Failure.io("cannot write " + file, e);
        }
    }

    @Override
    public void close() throws IOException {
        if (directory != null) {
            directory.close();
        }
    }
}
