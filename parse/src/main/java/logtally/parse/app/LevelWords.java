package logtally.parse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.core.bytes.Bytes;
import logtally.parse.text.Values;

/** The words that can be a level. */
final class LevelWords {
    static final int NONE = -1;
    /** In any case, the most frequent first. */
    static final LevelWords USUAL = new LevelWords(
            "info debug warn error warning trace fatal critical notice severe fine finer finest config crit alert"
                    + " emerg emergency err panic dpanic verbose information success"
                    + " inf wrn dbg ftl vrb trc erro debu fata trac pani eror dbug",
            true);

    private static final int LOWER_CASE = 0x20;

    private final byte[][] words;
    /** The first eight bytes of each, and the mask of those that it has. */
    private final long[] starts;

    private final long[] masks;
    private final int folding;

    private LevelWords(String spaced, boolean anyCase) {
        String[] texts = spaced.split(" ", -1);
        words = new byte[texts.length][];
        starts = new long[texts.length];
        masks = new long[texts.length];
        folding = anyCase ? LOWER_CASE : 0;
        for (int index = 0; index < texts.length; index++) {
            words[index] = texts[index].getBytes(UTF_8);
            starts[index] = Values.wordOf(texts[index]);
            masks[index] = Bytes.upToBytes(-1L, words[index].length);
        }
    }

    /** The levels that a template lists, in their own letter case; the usual ones if it lists none. */
    static LevelWords of(String spaced) {
        return spaced.isEmpty() ? USUAL : new LevelWords(spaced, false);
    }

    /** Where the level ends that starts there, or {@link #NONE}. */
    int endOf(byte[] bytes, int from, int to) {
        long start = Bytes.word(bytes, from) | Bytes.repeated(folding);
        for (int index = 0; index < starts.length; index++) {
            if ((start & masks[index]) == starts[index]) {
                int end = from + words[index].length;
                if (end <= to && (end == to || !isLetter(bytes[end])) && hasRestOf(words[index], bytes, from)) {
                    return hasGrade(bytes, from, end, to) ? end + 1 : end;
                }
            }
        }
        return NONE;
    }

    private boolean hasRestOf(byte[] word, byte[] bytes, int from) {
        for (int index = Long.BYTES; index < word.length; index++) {
            if ((bytes[from + index] | folding) != word[index]) {
                return false;
            }
        }
        return true;
    }

    /** Whether a digit follows the level, as in Apache's {@code trace3} and PostgreSQL's {@code DEBUG1}. */
    private static boolean hasGrade(byte[] bytes, int from, int end, int to) {
        return end < to
                && isDigit(bytes[end])
                && end - from == "debug".length()
                && (end + 1 == to || !isDigit(bytes[end + 1]));
    }
}
