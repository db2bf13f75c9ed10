package logtally.web.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.History;
import logtally.nightly.query.Rollup;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import logtally.web.http.Response;
import logtally.web.page.Download;
import logtally.web.page.Urls;

/** A served view's rows as a file. It has all rows, however many the page shows. */
final class Downloads {
    private Downloads() {}

    /** {@code about} are the parts of the file's name after the report's. */
    static Response of(History history, TallyQuery query, OutputFormat format, String... about) throws IOException {
        query.number = 0;
        String type = format == OutputFormat.CSV ? "text/csv; charset=utf-8" : "application/x-ndjson";
        String name = Download.name(history, query.report, format, about);
        try (Rollup rollup = history.tallies.open(query)) {
            return Response.of(type, out -> rollup.write(format.writer(rollup.query, out)))
                    .withHeader(
                            "Content-Disposition", "attachment; filename*=UTF-8''" + Urls.encode(name.getBytes(UTF_8)));
        }
    }

    /** The links to a view's downloads, whose addresses have these parameters. */
    static List<Download> links(
            History history, ShownReport report, String view, String parameters, String extent, String... about) {
        return Stream.of(OutputFormat.CSV, OutputFormat.JSONL)
                .map(format -> new Download(
                        view + Urls.extensionOf(format) + "?" + parameters,
                        Download.name(history, report.name, format, about),
                        extent))
                .collect(toList());
    }
}
