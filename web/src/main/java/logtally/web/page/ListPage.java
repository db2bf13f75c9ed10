package logtally.web.page;

import java.io.IOException;
import java.util.List;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import org.jspecify.annotations.Nullable;

/** What {@code list.mustache} shows: a report's keys over any days, as far down as is asked for. */
public final class ListPage extends ServedPage {
    final Answer answer;
    final Form form;
    final @Nullable Table table;
    final String subtitle;
    final List<String> filters;
    final String moreHref;

    /** {@code longerList} is the address of the same list with more rows; empty if a page can hold no more. */
    public ListPage(History history, Answer answer, Form form, String longerList) {
        super(Templates.LIST, history, answer.report.title);
        this.answer = answer;
        this.form = form;
        table = answer.rows.isEmpty() ? null : answer.table();
        if (table != null) {
            table.ranks = true;
        }
        subtitle = answer.totals() + (answer.isCut() ? " · the first " + Numbers.grouped(answer.rows.size()) : "");
        filters = answer.report.filters();
        moreHref = answer.isCut() ? longerList : "";
    }

    /** Why the report's keys cannot be ranked by their change, or downloaded with it; null if they can. */
    public static @Nullable String whyNoWholeDays(History history, ShownReport report, DateRange range) {
        ShownComparison shown = new ShownComparison(history, range);
        String whyNot = new RowChanges(history, report, shown).whyNot;
        return whyNot != null || shown.compared.isOfWholeDays() ? whyNot : "no whole day is in the logs of both spans";
    }

    /** Adds the changes that the range's own page shows. {@code ofWholeDays} is the query that gives them, if one does. */
    public void addChanges(History history, DateRange range, @Nullable TallyQuery ofWholeDays) throws IOException {
        ShownComparison shown = new ShownComparison(history, range);
        RowChanges changes = new RowChanges(history, answer.report, shown);
        if (table != null) {
            changes.addTo(table, answer.rows);
        }
        answer.notes.add(changes.note().isEmpty() ? "Changes are of " + shown.what() + "." : changes.note());
        if (ofWholeDays != null && answer.query.daysEarlier == 0) {
            answer.command += "\n" + Commands.rollup(history, answer.report, ofWholeDays);
        }
    }
}
