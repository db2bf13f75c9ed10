package logtally.formats.split;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;

/**
 * Which lines a piece of an archive owns, where a line may cross its borders. It reads on through the first LF after its own
 * text, and the next piece passes over that much.
 */
final class PieceBorders {
    private boolean inOthersLine;

    PieceBorders(boolean isFirst) {
        inOthersLine = !isFirst;
    }

    /** Whether no line has started in the piece so far. Then it needs no text after its own. */
    boolean inOthersLine() {
        return inOthersLine;
    }

    /** Appends what the piece owns of the next text, and tells whether it wants more. */
    boolean take(byte[] text, int length, boolean isOwn, ByteBuilder into) {
        int lineFeed = Bytes.indexOf(text, 0, length, '\n');
        int afterLine = Math.min(lineFeed + 1, length);
        into.append(text, inOthersLine ? afterLine : 0, isOwn ? length : afterLine);
        inOthersLine &= lineFeed == length;
        return isOwn || lineFeed == length;
    }
}
