package logtally.report.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import logtally.core.Printable;
import logtally.formats.write.OutputFormat;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.report.Rollup;
import logtally.report.Snapshot;
import logtally.report.http.Response;
import logtally.report.page.Answer;
import logtally.report.page.Commands;
import logtally.report.page.Download;
import logtally.report.page.ShownReport;
import logtally.report.page.Urls;

/** One {@code logtally rollup}. The options that a page shows are the ones that were run, so the numbers are the same. */
final class StoredQuestion {
    final ShownReport report;
    private final Snapshot snapshot;
    private final Clock clock;
    private final List<OptionValue> options = new ArrayList<>();

    /** The view's name and its query, from which the addresses of its downloads are made. */
    private final String view;

    private final String query;

    /** Stands for the days in the name of a download. */
    String days = "all";

    StoredQuestion(Snapshot snapshot, Clock clock, ShownReport report, String view, String query) {
        this.snapshot = snapshot;
        this.clock = clock;
        this.report = report;
        this.view = view;
        this.query = query;
    }

    StoredQuestion with(Option option, Object value) {
        options.add(new OptionValue(option, List.of(value.toString())));
        return this;
    }

    /** Leaves out the days before the report's last gap, which a roll-up would refuse. */
    NavigableSet<LocalDate> overWholeDays() {
        NavigableSet<LocalDate> whole = snapshot.wholeDaysOf(report.name);
        if (!whole.isEmpty() && whole.size() < snapshot.history.days().size()) {
            with(Option.SINCE, whole.first());
        }
        return whole;
    }

    /** {@code number} is as {@code -n} has it; the answer keeps no more than {@code maxRows} in all. */
    Answer answer(int number, int maxRows) throws IOException {
        List<OptionValue> asked = withNumber(number);
        List<String> words = new ArrayList<>();
        asked.forEach(value -> words.addAll(List.of(value.option.toString(), value.text())));
        try (Rollup rollup = snapshot.rollup(report.name, asked, clock)) {
            Answer answer =
                    new Answer(report, rollup.query, Commands.rollup(snapshot.history, report.name, words), maxRows);
            rollup.write(answer);
            rollup.warnings.forEach(warning -> answer.warnings.add(Printable.of(warning)));
            answer.downloads.add(new Download(view + ".csv?" + query, fileName(OutputFormat.CSV)));
            answer.downloads.add(new Download(view + ".json?" + query, fileName(OutputFormat.JSONL)));
            return answer;
        }
    }

    /** All rows, however many the page shows. */
    Response download(OutputFormat format) throws IOException {
        String type = format == OutputFormat.CSV ? "text/csv; charset=utf-8" : "application/x-ndjson";
        try (Rollup rollup = snapshot.rollup(report.name, withNumber(0), clock)) {
            return Response.of(type, out -> rollup.write(format.writer(rollup.query, out)))
                    .withHeader(
                            "Content-Disposition",
                            "attachment; filename*=UTF-8''"
                                    + Urls.encode(fileName(format).getBytes(UTF_8)));
        }
    }

    private List<OptionValue> withNumber(int number) {
        List<OptionValue> all = new ArrayList<>(options);
        all.add(new OptionValue(Option.NUMBER, List.of(Integer.toString(number))));
        return all;
    }

    private String fileName(OutputFormat format) {
        return Download.name(snapshot.history, report.name, days, format.extension());
    }
}
