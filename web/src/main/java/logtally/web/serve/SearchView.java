package logtally.web.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import logtally.core.Failure;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import logtally.web.page.Answer;
import logtally.web.page.Download;
import logtally.web.page.SearchPage;
import logtally.web.page.Urls;

/** {@code /search}: in each report, the first keys that hold a text. */
final class SearchView {
    private static final int ROWS = 10;
    /** After this a search starts no further report, so that it ends with what it has before the server gives up. */
    private static final Duration SEARCH_TIME = Duration.ofSeconds(15);

    private SearchView() {}

    static SearchPage page(History history, Parameters asked) throws IOException {
        KeySearch typed = new KeySearch(asked.bytes("q"));
        if (typed.isEmpty()) {
            throw Failure.usage("Type some text into “Search all keys”.");
        }
        SearchPage page = new SearchPage(history, typed.toString());
        long start = System.nanoTime();
        for (ShownReport report : history.reports()) {
            if (report.leftOut != null || report.keyNames.isEmpty() || report.endsWithHour()) {
                continue;
            }
            List<LocalDate> days = history.withTallies(report, history.days());
            if (days.isEmpty()) {
                page.skip(report, "it has no tallies");
            } else if (System.nanoTime() - start > SEARCH_TIME.toNanos()) {
                page.skip(report, "there was no time left; filter its own list");
            } else {
                add(page, history, report, days, new KeySearch(asked.bytes("q")));
            }
        }
        return page;
    }

    private static void add(
            SearchPage page, History history, ShownReport report, List<LocalDate> days, KeySearch search)
            throws IOException {
        Answer answer = search.find(() -> {
            TallyQuery query = search.narrow(report.over(days));
            query.number = ROWS;
            return new Answer(history, report, query, history.days(), ROWS);
        });
        String parameters = "report=" + Urls.encode(report.name.getBytes(UTF_8)) + search.parameter();
        answer.downloads.addAll(Downloads.links(
                history, report, "list", parameters, Download.ALL_ROWS, ListView.nameOf(report.over(days), search)));
        page.add(answer, search.putExactFirst(history, report, days, answer), "list?" + parameters);
    }
}
