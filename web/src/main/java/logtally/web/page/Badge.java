package logtally.report.page;

/** A few words, which stand out if they have a tone. */
public final class Badge {
    final String text;
    /** A CSS class, or empty. */
    final String tone;

    public Badge(String text, String tone) {
        this.text = text;
        this.tone = tone;
    }
}
