package logtally.parse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.core.bytes.Bytes;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** A {@link Step} as one thread's reader needs it. */
final class BoundStep {
    static final int FAILED = -1;
    /** As a {@link #terminator}: what follows is not fixed. */
    static final int ANY = Integer.MIN_VALUE;
    /** In a suffix, a space that may be followed by more. */
    private static final byte SPACES = '\n';

    private static final int WIDEST = 1000;
    private static final long SPACE_OR_LESS = Bytes.repeated(' ' + 1);
    private static final long COLONS = Bytes.repeated(':');
    private static final long LINE_FEEDS = Bytes.repeated('\n');

    final Step.Kind kind;
    final int part;
    final int groupSize;
    final @Nullable StampFinder stamps;
    final boolean padsBefore;
    /** Of text that is both padded and cut; otherwise 0. */
    final int fixedWidth;
    /** The first byte after the value. */
    final int terminator;
    /** Whether it may end in more than one place, or decides which step is next. */
    final boolean branches;

    private final @Nullable LevelWords levels;
    private final int paddedTo;
    private final byte[] suffix;

    BoundStep(LinePattern pattern, int index, Parts parts, boolean strict) {
        Step step = pattern.steps.get(index);
        Step next = index + 1 < pattern.steps.size() ? pattern.steps.get(index + 1) : null;
        kind = step.kind;
        // Of two levels, the first is only a letter for the second.
        boolean counts = kind == Step.Kind.LEVEL || pattern.indexOf(step.field) == index;
        part = counts ? parts.names.indexOf(step.field) : Parts.NONE;
        groupSize = step.groupSize;
        stamps = kind == Step.Kind.STAMP ? DateOption.finderOf(step.option) : null;
        levels = kind == Step.Kind.LEVEL && strict ? LevelWords.of(step.option) : null;
        fixedWidth = strict && isFixedText(step) ? Math.abs(step.width) : 0;
        padsBefore = step.width > 0 && fixedWidth == 0;

        // The spaces before a value that may be empty show whether it is.
        boolean exact = next != null && (next.kind == Step.Kind.CONTEXT || (strict && isFixedText(next)));
        suffix = suffixOf(step.suffix, exact);
        boolean endsLine = next == null || next.kind == Step.Kind.LINE_END;
        terminator = suffix.length > 0 ? (suffix[0] == SPACES ? ' ' : suffix[0]) : endsLine ? '\n' : ANY;
        boolean spacesTakePadding = step.suffix.startsWith(" ") && !(exact && step.suffix.isBlank());
        paddedTo = step.width >= 0 || spacesTakePadding ? 0 : terminator == ' ' ? -step.width : WIDEST;
        branches = branches(strict, next == null);
    }

    private static boolean isFixedText(Step step) {
        return step.fixed && step.kind == Step.Kind.TEXT;
    }

    private static byte[] suffixOf(String text, boolean endsExactly) {
        byte[] bytes = text.getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at++) {
            boolean endsRun = at + 1 < bytes.length ? bytes[at + 1] != ' ' : !endsExactly;
            bytes[at] = bytes[at] == ' ' && endsRun ? SPACES : bytes[at];
        }
        return bytes;
    }

    private boolean branches(boolean strict, boolean isLast) {
        switch (kind) {
            case NOTHING:
            case STAMP:
            case LEVEL:
            case NUMBER:
                return false;
            case NAME:
                return !strict || (terminator != ' ' && terminator != ':');
            case MESSAGE:
                return !isLast || suffix.length > 0;
            default:
                return true;
        }
    }

    /** The first place where the value can end, within its line; or {@link #FAILED}, also if that takes trying. */
    int firstEnd(byte[] bytes, int from, int to) {
        if (kind == Step.Kind.STAMP) {
            return requireNonNull(stamps).endOf(bytes, from, to);
        }
        if (kind == Step.Kind.LEVEL) {
            return endOfLevel(bytes, from, to);
        }
        if (kind == Step.Kind.NAME && !branches) {
            return endOfName(bytes, from, to);
        }
        if (kind == Step.Kind.TEXT || kind == Step.Kind.CONTEXT) {
            return endOfText(bytes, from, to);
        }
        return firstEndOfRarer(bytes, from, to);
    }

    private int firstEndOfRarer(byte[] bytes, int from, int to) {
        switch (kind) {
            case NAME:
                int limit = endOfName(bytes, from, to);
                return limit == FAILED || terminator == ANY ? FAILED : Values.find(bytes, from + 1, limit, terminator);
            case NUMBER:
                int end = from < to ? Values.skipDigits(bytes, from, to) : from;
                return end > from ? end : FAILED;
            case MESSAGE:
                return branches ? FAILED : to;
            case LINE_END:
                return FAILED;
            default:
                return from;
        }
    }

    private int endOfText(byte[] bytes, int from, int to) {
        if (fixedWidth > 0) {
            int end = from + fixedWidth;
            return end <= to && Values.find(bytes, from, end, '\n') == end ? end : FAILED;
        }
        if (terminator == ANY || from >= to || bytes[from] == '\n') {
            return FAILED;
        }
        long terminators = Bytes.repeated(terminator);
        int at = kind == Step.Kind.TEXT ? from + 1 : from;
        while ((long) at < to) {
            long first = textEnds(Bytes.word(bytes, at), terminators);
            long second = textEnds(Bytes.word(bytes, at + Long.BYTES), terminators);
            if ((first | second) != 0) {
                int end = at + Bytes.firstMarked(first, second);
                return end < to && bytes[end] != '\n' ? end : FAILED;
            }
            at += 2 * Long.BYTES;
        }
        return FAILED;
    }

    private static long textEnds(long word, long terminators) {
        return Bytes.firstMatch(word, terminators) | Bytes.firstMatch(word, LINE_FEEDS);
    }

    /** A name holds colons only in pairs, as Rust's and Ruby's do. */
    static int endOfName(byte[] bytes, int from, int to) {
        if (from >= to || !mayStartName(bytes[from])) {
            return FAILED;
        }
        int end = endOfWord(bytes, from, to);
        while (bytes[end + 1] == ':' && bytes[end] == ':' && end + 2 < to && isLetter(bytes[end + 2])) {
            end = endOfWord(bytes, end + 2, to);
        }
        return end;
    }

    /** As {@link Values#find}, for a colon, a space or a line's end. */
    private static int endOfWord(byte[] bytes, int from, int to) {
        int at = from;
        while (true) {
            long first = wordEnds(Bytes.word(bytes, at));
            long second = wordEnds(Bytes.word(bytes, at + Long.BYTES));
            if ((first | second) != 0) {
                return Math.min(to, at + Bytes.firstMarked(first, second));
            }
            at += 2 * Long.BYTES;
            if ((long) at >= to) {
                return to;
            }
        }
    }

    private static long wordEnds(long word) {
        return Bytes.firstBelow(word, SPACE_OR_LESS) | Bytes.firstMatch(word, COLONS);
    }

    /** A name that was cut to a width may start with its dot. */
    private static boolean mayStartName(int first) {
        return isLetter(first)
                || first < 0
                || first == '_'
                || first == '.'
                || first == '$'
                || first == '<'
                || first == '/';
    }

    private int endOfLevel(byte[] bytes, int from, int to) {
        if (levels != null) {
            return levels.endOf(bytes, from, to);
        }
        int end = from;
        while (end < to && isOfOwnLevel(bytes[end])) {
            end++;
        }
        return end > from ? end : FAILED;
    }

    /** Programs name levels of their own in capitals. */
    private static boolean isOfOwnLevel(int c) {
        return (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c < 0;
    }

    /** Where the padding and the fixed text after that value end. A line may have lost the spaces at its end. */
    int pastSuffix(byte[] bytes, int start, int end, int to) {
        int at = paddedTo == 0 ? end : Values.skipSpaces(bytes, end, Math.min(to, start + paddedTo));
        for (byte wanted : suffix) {
            if (at == to) {
                if (wanted != SPACES && wanted != ' ') {
                    return FAILED;
                }
            } else if (bytes[at++] != (wanted == SPACES ? ' ' : wanted)) {
                return FAILED;
            }
            while (wanted == SPACES && at < to && bytes[at] == ' ') {
                at++;
            }
        }
        return at;
    }
}
