package logtally.web.page;

/** A few words, which stand out if they have a tone. */
final class Badge {
    final String text;
    /** A CSS class, or empty. */
    final String tone;

    Badge(String text, String tone) {
        this.text = text;
        this.tone = tone;
    }
}
