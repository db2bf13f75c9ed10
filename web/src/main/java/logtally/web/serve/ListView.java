package logtally.web.serve;

import java.io.IOException;
import java.time.LocalDate;
import java.util.NavigableSet;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.query.Query;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import logtally.web.http.Response;
import logtally.web.page.Answer;
import logtally.web.page.DateRange;
import logtally.web.page.Download;
import logtally.web.page.Form;
import logtally.web.page.ListPage;
import org.jspecify.annotations.Nullable;

/** {@code /list}: a report's keys over any days, with a filter and a comparison. */
final class ListView {
    private static final int USUAL_ROWS = 100;
    private static final int MAX_ROWS = 10_000;
    private static final int MORE_ROWS_FACTOR = 10;

    private final History history;
    private final Parameters asked;
    private final ShownReport report;
    /** The days of the requested span that have lines. */
    private final NavigableSet<LocalDate> days;
    /** The span, if it is compared with an earlier one. */
    private final @Nullable DateRange compared;

    private final boolean byChange;

    ListView(History history, Parameters asked) {
        this.history = history;
        this.asked = asked;
        report = asked.report();
        byChange = asked.form().byChange;
        LocalDate since = asked.since();
        LocalDate until = asked.until();
        int earlier = asked.daysEarlier(0);
        if (earlier > 0 && (since == null || until == null)) {
            throw Failure.usage("“" + Form.COMPARE + "” needs both “" + Form.SINCE + "” and “" + Form.UNTIL + "”.");
        }
        if (earlier == 0 && byChange) {
            throw Failure.usage("“" + Form.BY_CHANGE + "” needs a number in “" + Form.COMPARE + "”.");
        }
        DateRange span = Parameters.span(
                Objects.requireNonNullElse(since, LocalDate.MIN),
                Objects.requireNonNullElse(until, LocalDate.MAX),
                earlier);
        days = history.days().subSet(span.first, true, span.last, true);
        compared = earlier == 0 ? null : span;
    }

    ListPage page() throws IOException {
        int rows = asked.number("n", "n", USUAL_ROWS, MAX_ROWS);
        KeySearch search = new KeySearch(asked.bytes("q"));
        Answer answer =
                search.find(() -> new Answer(history, report, limited(query(search, byChange), rows), days, rows));
        String plain = asked.query("report", "since", "until") + search.parameter();
        String withChange = plain + "&" + asked.query("compare", "sort");
        answer.downloads.addAll(Downloads.links(
                history, report, "list", plain, Download.ALL_ROWS, nameOf(query(search, false), search)));
        String longer = "list?" + withChange + "&n=" + Math.min(MAX_ROWS, MORE_ROWS_FACTOR * rows);
        ListPage page = new ListPage(history, answer, asked.form(), rows < MAX_ROWS ? longer : "");
        if (compared != null) {
            TallyQuery changes =
                    ListPage.whyNoWholeDays(history, report, compared) == null ? limited(query(search, true), 0) : null;
            page.addChanges(history, compared, changes);
            if (changes != null) {
                answer.downloads.addAll(
                        Downloads.links(history, report, "list", withChange, "all changes", nameOf(changes, search)));
            }
        }
        return page;
    }

    Response download(OutputFormat format) throws IOException {
        KeySearch search = new KeySearch(asked.bytes("q"));
        TallyQuery query = query(search, compared != null);
        return Downloads.of(history, query, format, nameOf(query, search));
    }

    /** With {@code compares}, over just the days that can be compared. */
    private TallyQuery query(KeySearch search, boolean compares) {
        if (!compares || compared == null) {
            return search.narrow(report.over(history.withTallies(report, days)));
        }
        String whyNot = ListPage.whyNoWholeDays(history, report, compared);
        if (whyNot != null) {
            throw Failure.usage((byChange ? "“" + Form.BY_CHANGE + "”" : "A download of changes")
                    + " is not possible, since " + whyNot + ".");
        }
        TallyQuery query = report.over(new ComparedSpan(history, compared.first, compared.last, compared.back).days)
                .against(compared.back);
        query.sort = byChange ? Query.BY_CHANGE : query.sort;
        return search.narrow(query);
    }

    private static TallyQuery limited(TallyQuery query, int rows) {
        query.number = rows;
        return query;
    }

    static String[] nameOf(TallyQuery query, KeySearch search) {
        String span = query.days.isEmpty()
                ? ""
                : DateRange.span(query.days.first(), query.days.last(), 0).label();
        return new String[] {search.toString(), span, query.daysEarlier > 0 ? "changes" : ""};
    }
}
