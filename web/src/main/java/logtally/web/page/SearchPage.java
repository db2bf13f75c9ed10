package logtally.web.page;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;

/** What {@code search.mustache} shows: in each report, the first keys that have a text. */
public final class SearchPage extends ServedPage {
    final List<Found> found = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    private int exactMatches;

    public SearchPage(History history, String text) {
        super(Templates.SEARCH, history, "Keys with “" + Printable.of(text) + "”");
        frame.search = text;
    }

    /** The reports that have the very text as a key come first. */
    public void add(Answer answer, boolean exact, String listHref) {
        if (!answer.rows.isEmpty()) {
            found.add(exact ? exactMatches++ : found.size(), new Found(answer, listHref));
        }
    }

    public void skip(ShownReport report, String why) {
        notes.add(report.title + " was not searched: " + Printable.of(why) + ".");
    }

    static final class Found {
        final Answer answer;
        final Table table;
        final String subtitle;
        final String listHref;
        final List<String> filters;

        Found(Answer answer, String listHref) {
            this.answer = answer;
            this.listHref = listHref;
            table = answer.table();
            subtitle = answer.totals();
            filters = answer.report.filters();
        }
    }
}
