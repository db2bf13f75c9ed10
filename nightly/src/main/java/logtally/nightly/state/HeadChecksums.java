package logtally.nightly.state;

/**
 * The checksums of a content up to the end of each of its first lines. They find the known logs that a file may be, and
 * identify a short one outright.
 */
public final class HeadChecksums {
    public static final int MAX_LINES = 32;
    public static final HeadChecksums NONE = new HeadChecksums("");

    /** One checksum after another, so that the head of a content's start is a prefix of this text. */
    public final String text;

    HeadChecksums(String text) {
        this.text = text;
    }

    public int lines() {
        return text.length() / Hex.DIGITS;
    }

    /** With one more line. */
    public HeadChecksums then(int checksum) {
        return new HeadChecksums(text + Hex.of(checksum));
    }

    public HeadChecksums first(int lines) {
        return new HeadChecksums(text.substring(0, lines * Hex.DIGITS));
    }

    public boolean startsWith(HeadChecksums other) {
        return text.startsWith(other.text);
    }
}
