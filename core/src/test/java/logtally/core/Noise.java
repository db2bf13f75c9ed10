package logtally.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Random;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/** Seeded bytes, rich in the values that word-at-a-time code gets wrong. */
public final class Noise {
    private static final byte[] AWKWARD = {
        0, 1, '\t', '\n', 0x0B, '\r', 0x0E, 0x0F, 0x10, 'I', 'a', 0x7F, -128, -127, -118, -1
    };

    private Noise() {}

    public static byte[] bytes(Random random, int length) {
        byte[] bytes = new byte[length];
        for (int at = 0; at < length; at++) {
            bytes[at] = AWKWARD[random.nextInt(AWKWARD.length)];
        }
        return bytes;
    }

    /** The content between bytes that no scanner may take for its own. */
    public static Span around(Random random, byte[] content) {
        int from = random.nextInt(9);
        byte[] bytes = bytes(random, from + content.length + Bytes.SLACK);
        System.arraycopy(content, 0, bytes, from, content.length);
        return new Span().set(bytes, from, from + content.length);
    }

    /** A character for each byte, so that strings compare as unsigned bytes do. */
    public static String latin1(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
