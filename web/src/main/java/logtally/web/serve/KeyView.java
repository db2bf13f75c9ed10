package logtally.web.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.StoredKeys;
import logtally.nightly.query.TallyQuery;
import logtally.web.http.Response;
import logtally.web.page.Answer;
import logtally.web.page.KeyPage;

/** {@code /key}: one key of one report, on every day that has tallies. */
final class KeyView {
    private final History history;
    private final Parameters asked;
    private final ShownReport report;
    private final List<byte[]> fields;
    private final TallyQuery query;

    KeyView(History history, Parameters asked) {
        this.history = history;
        this.asked = asked;
        report = asked.report();
        String key = new String(asked.bytes("key"), ISO_8859_1);
        fields = StoredKeys.fieldsOf(key, report.keyNames.size());
        if (fields.isEmpty() || !StoredKeys.of(fields).equals(key)) {
            throw Failure.usage("That is no key of " + report.name + ". Search for it, and follow its link.");
        }
        query = report.over(history.withTallies(report, history.days())).only(List.of(key));
        query.period = Period.DAY;
    }

    KeyPage page() throws IOException {
        Answer answer = new Answer(history, report, query, history.days(), query.days.size());
        answer.downloads.addAll(
                Downloads.links(history, report, "key", asked.query("report", "key"), "all days", fileName()));
        return new KeyPage(history, answer, fields);
    }

    Response download(OutputFormat format) throws IOException {
        return Downloads.of(history, query, format, fileName());
    }

    /** The word keeps the name of the key {@code /}, of which nothing else is left, from passing for a whole list's. */
    private String[] fileName() {
        return new String[] {"key", asked.text("key")};
    }
}
