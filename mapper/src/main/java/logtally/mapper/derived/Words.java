package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.stream.Stream;
import logtally.parse.text.Values;

/** A short list of words, in which a range of bytes is looked up in any letter case and with no allocation. */
final class Words {
    private static final int LOWER_CASE_BIT = 0x20;

    /** Each word as {@link #keyOf} gives it, sorted. */
    private final long[] keys;

    /** Takes words of up to twelve letters, with spaces between them. */
    Words(String list) {
        keys = Stream.of(list.split(" "))
                .mapToLong(word -> keyOf(word.getBytes(US_ASCII), 0, word.length()))
                .sorted()
                .toArray();
    }

    boolean has(byte[] bytes, int from, int to) {
        return Arrays.binarySearch(keys, keyOf(bytes, from, to)) >= 0;
    }

    /** Five bits for each letter; 0 for anything but a short word. */
    private static long keyOf(byte[] bytes, int from, int to) {
        long key = 0;
        for (int at = from; at < to; at++) {
            if (!Values.isLetter(bytes[at]) || to - from > Long.SIZE / 5) {
                return 0;
            }
            key = key << 5 | ((bytes[at] | LOWER_CASE_BIT) - 'a' + 1);
        }
        return key;
    }
}
