package logtally.report.state;

/**
 * The checksums of a content up to the end of each of its first lines. They find the logs that a file may be, and
 * settle the matter for a short one.
 */
public final class Opening {
    public static final int MAX_LINES = 32;
    public static final Opening NONE = new Opening("");

    /** One checksum after another, so that the opening of a content's start is a prefix of this text. */
    public final String text;

    Opening(String text) {
        this.text = text;
    }

    public int lines() {
        return text.length() / Hex.DIGITS;
    }

    /** With one more line. */
    public Opening then(int checksum) {
        return new Opening(text + Hex.of(checksum));
    }

    public Opening first(int lines) {
        return new Opening(text.substring(0, lines * Hex.DIGITS));
    }

    public boolean startsWith(Opening other) {
        return text.startsWith(other.text);
    }
}
