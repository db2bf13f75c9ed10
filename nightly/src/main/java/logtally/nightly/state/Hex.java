package logtally.nightly.state;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Checksums as text of a fixed width. */
final class Hex {
    static final int DIGITS = 8;

    private Hex() {}

    static String of(int checksum) {
        return Long.toHexString(Integer.toUnsignedLong(checksum) | 1L << Integer.SIZE)
                .substring(1);
    }

    static String ofAll(List<Integer> checksums) {
        return checksums.stream().map(Hex::of).collect(joining());
    }

    static int parse(String text) {
        return Integer.parseUnsignedInt(text, 16);
    }

    static List<Integer> parseAll(String text) {
        List<Integer> checksums = new ArrayList<>();
        for (int at = 0; at < text.length(); at += DIGITS) {
            checksums.add(Integer.parseUnsignedInt(text, at, at + DIGITS, 16));
        }
        return checksums;
    }
}
