package logtally.parse.spi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/** Removes what a program wrote to colour a terminal: {@code ESC[1;31m}, and the {@code ESC[K} that goes with it. */
public final class ColourCodes {
    public static final char ESCAPE = 0x1B;

    private final byte[] opening;
    private final ByteBuilder plain = new ByteBuilder(0);

    public ColourCodes() {
        this(String.valueOf(ESCAPE));
    }

    /** For a log that has its own spelling of ESC. */
    public ColourCodes(String escape) {
        opening = (escape + "[").getBytes(US_ASCII);
    }

    /** Points the span at its text without the codes, which is good until the next call. */
    public Span remove(Span text) {
        byte[] bytes = text.bytes;
        int at = Bytes.indexOf(bytes, text.from, text.to, opening[0]);
        if (at == text.to) {
            return text;
        }
        plain.clear();
        int copied = text.from;
        while (at < text.to) {
            int end = endOfCode(bytes, at, text.to);
            if (end > at) {
                plain.append(bytes, copied, at);
                copied = end;
            }
            at = Bytes.indexOf(bytes, at + 1, text.to, opening[0]);
        }
        return plain.append(bytes, copied, text.to).into(text);
    }

    /** The place after the colour code at {@code from}, or {@code from} if none starts there. */
    private int endOfCode(byte[] bytes, int from, int to) {
        int at = from + opening.length;
        if (at >= to || !Arrays.equals(bytes, from, at, opening, 0, opening.length)) {
            return from;
        }
        // The digits, and the colon and semicolon that follow them in ASCII.
        while (at < to && bytes[at] >= '0' && bytes[at] <= ';') {
            at++;
        }
        return at < to && (bytes[at] == 'm' || bytes[at] == 'K') ? at + 1 : from;
    }
}
