package logtally.cli;

import java.io.Closeable;
import java.io.IOException;
import logtally.core.Failure;
import logtally.core.account.Summary;
import logtally.core.query.Query;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.formats.storage.Entry;
import logtally.formats.storage.Storage;
import logtally.formats.write.OutputFormat;
import logtally.formats.write.ResultDirectory;
import logtally.formats.write.ResultLayout;
import logtally.job.FileLines;
import logtally.job.NoticeWarnings;
import logtally.job.RejectCheck;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import logtally.reducer.Rows;
import org.jspecify.annotations.Nullable;

/** Where a result goes: standard output or {@code -o}, with the line counts' warnings and {@code --summary}. */
final class ResultOutput implements Closeable {
    private final Settings settings;
    private final Streams streams;
    final SummaryFile summaryFile;
    private final @Nullable ResultDirectory directory;

    /** Refuses a place that cannot take the result now, not after the run. */
    ResultOutput(Settings settings, Storage storage, Streams streams) throws IOException {
        this.settings = settings;
        this.streams = streams;
        if (settings.has(Option.PARTITIONED) && !settings.has(Option.OUTPUT) && !settings.has(Option.PER_DAY_FILES)) {
            throw Failure.usage("--partitioned names the files of --output; add -o DIR");
        }
        summaryFile = new SummaryFile(settings);
        summaryFile.refuseInside(existingOutput(settings, storage));
        String output = settings.text(Option.OUTPUT);
        directory = output == null || settings.has(Option.EXPLAIN)
                ? null
                : ResultDirectory.open(storage, output, settings.has(Option.OVERWRITE));
    }

    /** What stands at {@code -o} now, if anything. */
    static @Nullable Entry existingOutput(Settings settings, Storage storage) {
        String output = settings.text(Option.OUTPUT);
        try {
            return output == null || output.isEmpty() ? null : storage.stat(storage.locate(output));
        } catch (IOException e) {
            throw Failure.io("cannot write to " + output, e);
        }
    }

    /** Reports the line counts, and then writes the rows if they allow it. */
    void write(Query query, RejectCheck rejectCheck, LineCursor ranked, long error) throws IOException {
        report(query, rejectCheck);
        NoticeWarnings.ofFoldedLines(rejectCheck.summary.total.notices).forEach(streams::warn);
        writeRows(query, rejectCheck.summary, ranked, error);
    }

    /** Writes {@code --summary} and the warnings, or fails if the logs were misread. */
    void report(Query query, RejectCheck rejectCheck) {
        summaryFile.write(rejectCheck.summary);
        rejectCheck.check(query, settings.maxBad);
        rejectCheck.warnings().forEach(streams::warn);
        NoticeWarnings.ofConditions(query, rejectCheck.summary.total.notices).forEach(streams::warn);
        NoticeWarnings.ofEarlierSpan(query, rejectCheck.summary.total.notices).forEach(streams::warn);
    }

    void writeRows(Query query, Summary summary, LineCursor ranked, long error) throws IOException {
        Rows.write(query, ranked, error, settings.resources.tempDir, sink(query))
                .forEach(streams::warn);
        if (directory != null) {
            directory.publish(summary);
        }
    }

    private RowSink sink(Query query) throws IOException {
        if (directory == null && !settings.has(Option.PER_DAY_FILES)) {
            OutputFormat usual = streams.outIsTerminal() ? OutputFormat.TABLE : OutputFormat.TEXT;
            return settings.outputFormat(usual).writer(query, streams.out);
        }
        ResultLayout layout =
                new ResultLayout(query, settings.outputFormat(OutputFormat.CSV), settings.has(Option.PARTITIONED));
        return directory == null ? FileLines.of(layout, streams.out) : directory.rows(layout);
    }

    @Override
    public void close() throws IOException {
        if (directory != null) {
            directory.close();
        }
    }
}
