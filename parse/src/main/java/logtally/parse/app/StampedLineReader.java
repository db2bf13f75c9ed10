package logtally.parse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;

/**
 * Reads a line of no known layout that opens with a stamp, which may follow a level or words in brackets. The message is
 * what follows the stamp and the level.
 */
final class StampedLineReader extends RecordReader {
    static final int WIDEST_PADDING = 2;

    private static final int NONE = -1;
    private static final int MOST_WORDS_BEFORE_STAMP = 4;
    private static final int MOST_WORDS_BEFORE_LEVEL = 6;
    private static final int LONGEST_BRACKET = 120;
    private static final String OPENERS = "[(<{";
    private static final String CLOSERS = "])>}";
    private static final String SEPARATORS = ":|,;-";
    private static final byte[] LEVEL_KEY = "level=".getBytes(UTF_8);

    private final StampFinder stamps;
    private final Span time = define(LoggerTemplates.TIME);
    private final Span level = define(LoggerTemplates.LEVEL);
    private final Span text = define(LoggerTemplates.MESSAGE);
    private final boolean levelled;

    private byte[] bytes = {};
    private int to;
    private int stampEnd;
    private int levelStart;
    private int levelEnd;

    /** In a {@code levelled} file nearly every line has a level, so less is needed to tell it from a message's word. */
    StampedLineReader(String spelling, boolean levelled) {
        stamps = new StampFinder(spelling);

        this.levelled = levelled;
    }

    @Override
    StampFinder stamps() {
        return stamps;
    }

    @Override
    boolean opens(byte[] line, int from, int end) {
        return findStamp(line, from, end) != NONE;
    }

    @Override
    public boolean read(byte[] line, int from, int end) {
        record.set(line, from, end);
        int stampStart = findStamp(line, from, Lines.endOfFirst(line, from, end));
        if (stampStart == NONE) {
            return false;
        }
        int message = pastSeparators(stampEnd);
        if (levelStart == levelEnd && findLevel(message)) {
            message = pastSeparators(levelEnd);
        }
        time.set(bytes, stampStart, stampEnd);
        Values.set(level, bytes, levelStart, levelEnd);
        Values.set(text, bytes, message, Values.trimSpaces(bytes, message, to));
        return true;
    }

    private int findStamp(byte[] line, int from, int end) {
        bytes = line;
        to = end;
        levelStart = levelEnd = 0;
        // Only a padded level may be indented. Any other such line continues a record.
        int at = Values.skipSpaces(bytes, from, Math.min(to, from + WIDEST_PADDING));
        if (at > from && LevelWords.USUAL.endOf(bytes, at, to) == NONE) {
            return NONE;
        }
        for (int words = 0; words <= MOST_WORDS_BEFORE_STAMP && at != NONE && at < to; words++) {
            int start = pastOpener(at);
            stampEnd = stamps.endOf(bytes, start, to);
            if (stampEnd != NONE) {
                return start;
            }
            at = pastWordBeforeStamp(at, start, words > 0);
        }
        return NONE;
    }

    private int pastOpener(int at) {
        return bytes[at] == '[' || bytes[at] == '(' || bytes[at] == '"' ? Values.skipSpaces(bytes, at + 1, to) : at;
    }

    private int pastWordBeforeStamp(int at, int start, boolean mayBeNumber) {
        int end = levelStart == levelEnd ? LevelWords.USUAL.endOf(bytes, start, to) : NONE;
        if (end != NONE) {
            levelStart = start;
            levelEnd = end;
            return pastSeparators(end);
        }
        end = mayBeNumber && isDigit(bytes[at]) ? Values.skipDigits(bytes, at, to) : endOfBracket(at);
        return end == NONE ? NONE : pastSeparators(end);
    }

    private int endOfBracket(int at) {
        int kind = OPENERS.indexOf(bytes[at]);
        int limit = Math.min(to, at + LONGEST_BRACKET);
        int close = kind < 0 ? limit : Values.find(bytes, at, limit, CLOSERS.charAt(kind));
        return close < limit ? close + 1 : NONE;
    }

    /** Past what closes the last word, and the marks that stand alone after it. */
    private int pastSeparators(int from) {
        int at = from;
        while (at < to && (isCloser(bytes[at]) || bytes[at] == '"' || isMark(bytes[at]))) {
            at++;
        }
        while (at < to && (isBlank(at) || ((isMark(bytes[at]) || bytes[at] == ']') && standsAlone(at)))) {
            at++;
        }
        return at;
    }

    private boolean standsAlone(int at) {
        return at + 1 == to || isBlank(at + 1) || bytes[at] == '|' || (bytes[at] == ']' && isBlank(at - 1));
    }

    /** Returns whether the message starts after the level. */
    private boolean findLevel(int from) {
        int at = from;
        boolean afterPlainWord = false;
        for (int words = 0; words < MOST_WORDS_BEFORE_LEVEL && at < to; words++) {
            boolean keyed = bytes[at] == LEVEL_KEY[0] && Values.startsWith(bytes, at, to, LEVEL_KEY);
            int start = keyed && at + LEVEL_KEY.length < to ? pastOpener(at + LEVEL_KEY.length) : pastOpener(at);
            int end = LevelWords.USUAL.endOf(bytes, start, to);
            if (end != NONE && endsWord(end) && (keyed || isLevel(start, end, afterPlainWord))) {
                levelStart = start;
                levelEnd = end;
                return !keyed;
            }
            end = endOfBracket(at);
            afterPlainWord |= end == NONE && !isDigit(bytes[at]);
            at = pastSeparators(end != NONE && !(levelled && holdsBlank(at, end)) ? end : endOfWord(at));
        }
        return false;
    }

    private boolean isLevel(int start, int end, boolean afterPlainWord) {
        boolean capitals = bytes[start + 1] < 'a';
        int after = Values.skipSpaces(bytes, end, to);
        int next = after < to ? bytes[after] : 0;
        boolean enclosed = next == ']' || next == '|' || next == '\t';
        boolean marked = enclosed || after > end + 1 || (after == end && next == ':');
        if (levelled) {
            return !afterPlainWord || capitals || enclosed;
        }
        return afterPlainWord ? capitals && enclosed : capitals || marked;
    }

    /** Whether a level ends its word, which it does not in {@code error.log} or {@code info_page}. */
    private boolean endsWord(int end) {
        return end == to
                || isBlank(end)
                || isCloser(bytes[end])
                || (isMark(bytes[end]) && !joinsWords(end))
                || bytes[end] == '"'
                || bytes[end] == '[';
    }

    private boolean joinsWords(int at) {
        return bytes[at] == '-' && at + 1 < to && isLetter(bytes[at + 1]) && bytes[at - 1] >= 'a';
    }

    private int endOfWord(int from) {
        int at = from + 1;
        while (at < to && !isBlank(at) && bytes[at] != '|' && bytes[at] != ':' && bytes[at] != ',') {
            at++;
        }
        return at;
    }

    private boolean holdsBlank(int from, int end) {
        return Values.find(bytes, from, end, ' ') < end;
    }

    private boolean isBlank(int at) {
        return bytes[at] == ' ' || bytes[at] == '\t';
    }

    private static boolean isMark(int c) {
        return SEPARATORS.indexOf(c) >= 0;
    }

    private static boolean isCloser(int c) {
        return CLOSERS.indexOf(c) >= 0;
    }
}
