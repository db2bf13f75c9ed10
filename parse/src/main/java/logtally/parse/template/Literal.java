package logtally.parse.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import logtally.core.bytes.Bytes;
import logtally.parse.text.Values;

/** Fixed text of a format. Most are short enough to be compared in one step. */
public final class Literal {
    public final String text;
    public final int length;

    private final byte[] content;
    private final long firstWord;
    private final long mask;

    public Literal(String text) {
        this.text = text;
        content = text.getBytes(UTF_8);
        length = content.length;
        mask = Bytes.upToBytes(-1L, length);
        firstWord = Bytes.word(Bytes.padded(content), 0);
    }

    public byte first() {
        return content[0];
    }

    public boolean standsAt(byte[] bytes, int at, int to) {
        return (Bytes.word(bytes, at) & mask) == firstWord
                && to - at >= length
                && (length <= Long.BYTES || Values.startsWith(bytes, at, to, content));
    }
}
