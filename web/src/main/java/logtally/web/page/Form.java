package logtally.web.page;

/** The form of a list or a span, with what was typed into it. A field that was left blank is empty. */
public final class Form {
    // The labels of the fields, for the form and for the messages about them.
    public static final String SINCE = "From";
    public static final String UNTIL = "To";
    public static final String COMPARE = "Against days earlier";
    public static final String BY_CHANGE = "Rank by change";

    /** The name of a list's report; empty for a span. */
    public String report = "";

    public String contains = "";
    public String since = "";
    public String until = "";
    public String compare = "";
    public boolean byChange;

    static Form ofSpan(DateRange range) {
        Form form = new Form();
        form.since = range.first.toString();
        form.until = range.last.toString();
        form.compare = Integer.toString(range.back);
        return form;
    }
}
