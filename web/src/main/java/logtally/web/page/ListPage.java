package logtally.report.page;

import java.util.List;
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
        table = answer.table();
        subtitle = answer.totals() + (answer.isFull() ? " · the first " + Numbers.grouped(answer.rows.size()) : "");
        filters = answer.report.filters();
        moreHref = answer.isFull() ? longerList : "";
    }

    /** The question, as its form shows it again. A field that was left blank is empty. */
    public static final class Form {
        public String since = "";
        public String until = "";
        public String compare = "";
        public String contains = "";
        public boolean byChange;
    }
}
