package logtally.web.page;

/** A link to another page or file. */
final class Link {
    final String href;
    final String text;
    /** Whether it stands for the page that it is on. */
    boolean current;

    Link(String href, String text) {
        this.href = href;
        this.text = text;
    }

    static Link to(DateRange range) {
        return new Link(range.file(), range.shortTitle());
    }
}
