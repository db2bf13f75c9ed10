package logtally.parse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.core.bytes.Bytes;
import logtally.parse.template.Slot;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** A slot of a logger's line. It holds the state of its stamps, and so is for one thread. */
final class LoggerSlot extends Slot {
    /** As a {@link #terminator}: what follows is not fixed. */
    private static final int ANY = Integer.MIN_VALUE;
    /** In a suffix, a space that may be followed by more. */
    private static final byte SPACES = '\n';

    private static final int WIDEST = 1000;
    private static final long SPACE_OR_LESS = Bytes.repeated(' ' + 1);
    private static final long COLONS = Bytes.repeated(':');
    private static final long LINE_FEEDS = Bytes.repeated('\n');

    final @Nullable StampFinder stamps;

    /** If set, a level is a known word, a name has no spaces, and a thread's brackets pair up. */
    private final boolean strict;

    /** The width of a value that is both padded and cut to it; otherwise 0. */
    private final int fixedWidth;

    /** The first byte after the value. */
    private final int terminator;

    private final @Nullable LevelWords levels;
    private final int paddedTo;
    private final byte[] suffix;

    LoggerSlot(Template template, int index, boolean strict) {
        super(template.variables.get(index).shape, template.variables.get(index).groupSize);
        this.strict = strict;
        Variable variable = template.variables.get(index);
        Variable next = index + 1 < template.variables.size() ? template.variables.get(index + 1) : null;
        String after = template.literals.get(index + 1);
        stamps = shape == ValueShape.LOGGED_TIME ? DateOption.finderOf(variable.option) : null;
        levels = shape == ValueShape.LEVEL && strict ? LevelWords.of(variable.option) : null;
        fixedWidth = strict && isFixedText(variable) ? Math.abs(variable.width) : 0;
        padded = variable.width > 0 && fixedWidth == 0;
        // The spaces before a value that may be empty show whether it is.
        boolean exact = next != null && (next.shape == ValueShape.CONTEXT || (strict && isFixedText(next)));
        suffix = suffixOf(after, exact);
        boolean endsLine = next == null || next.shape == ValueShape.LINE_END;
        terminator = suffix.length > 0 ? (suffix[0] == SPACES ? ' ' : suffix[0]) : endsLine ? '\n' : ANY;
        boolean spacesTakePadding = after.startsWith(" ") && !(exact && after.isBlank());
        paddedTo = variable.width >= 0 || spacesTakePadding ? 0 : terminator == ' ' ? -variable.width : WIDEST;
        stretches = mayEndInSeveralPlaces(next == null);
    }

    private static boolean isFixedText(Variable variable) {
        return variable.fixed && variable.shape == ValueShape.FREE_TEXT;
    }

    private static byte[] suffixOf(String text, boolean endsExactly) {
        byte[] bytes = text.getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at++) {
            boolean endsRun = at + 1 < bytes.length ? bytes[at + 1] != ' ' : !endsExactly;
            bytes[at] = bytes[at] == ' ' && endsRun ? SPACES : bytes[at];
        }
        return bytes;
    }

    private boolean mayEndInSeveralPlaces(boolean isLast) {
        switch (shape) {
            case NAME:
                return !strict || (terminator != ' ' && terminator != ':');
            case MESSAGE:
                return !isLast || suffix.length > 0;
            case FREE_TEXT:
            case CONTEXT:
                return fixedWidth == 0;
            default:
                return false;
        }
    }

    /** A message ends at the last place from which the rest fits, and any other value at the first. */
    @Override
    protected int nextEnd(byte[] bytes, int from, int tried, int lineEnd) {
        if (shape == ValueShape.MESSAGE) {
            return tried == NO_END ? lineEnd : earlierEnd(bytes, from, tried);
        }
        if (tried != NO_END
                && strict
                && terminator == ']'
                && Bytes.count(bytes, from, tried, '[') <= Bytes.count(bytes, from, tried, ']')) {
            return NO_END;
        }
        int limit = shape == ValueShape.NAME && strict ? endOfName(bytes, from, lineEnd) : lineEnd;
        int end = tried != NO_END ? tried + 1 : shape == ValueShape.CONTEXT ? from : from + 1;
        return end > limit ? NO_END : terminator == ANY ? end : Values.find(bytes, end, limit, terminator);
    }

    private int earlierEnd(byte[] bytes, int from, int tried) {
        int end = terminator == ANY ? tried - 1 : Bytes.lastIndexOf(bytes, from, tried, terminator);
        return end < from ? NO_END : end;
    }

    /** The last message takes the rest of the record, which spares the search for its line's end. */
    @Override
    protected int end(byte[] bytes, int from, int to) {
        if (shape == ValueShape.LOGGED_TIME) {
            return requireNonNull(stamps).endOf(bytes, from, to);
        }
        if (shape == ValueShape.LEVEL) {
            return endOfLevel(bytes, from, to);
        }
        if (shape == ValueShape.NAME && !stretches) {
            return endOfName(bytes, from, to);
        }
        if (shape == ValueShape.FREE_TEXT || shape == ValueShape.CONTEXT) {
            return endOfText(bytes, from, to);
        }
        return firstEndOfRarer(bytes, from, to);
    }

    private int firstEndOfRarer(byte[] bytes, int from, int to) {
        switch (shape) {
            case NAME:
                int limit = endOfName(bytes, from, to);
                return limit == NO_END || terminator == ANY ? NO_END : Values.find(bytes, from + 1, limit, terminator);
            case DIGITS:
                int end = from < to ? Values.skipDigits(bytes, from, to) : from;
                return end > from ? end : NO_END;
            case MESSAGE:
                return stretches ? NO_END : to;
            case LINE_END:
                return NO_END;
            default:
                return from;
        }
    }

    private int endOfText(byte[] bytes, int from, int to) {
        if (fixedWidth > 0) {
            int end = from + fixedWidth;
            return end <= to && Values.find(bytes, from, end, '\n') == end ? end : NO_END;
        }
        if (terminator == ANY || from >= to || bytes[from] == '\n') {
            return NO_END;
        }
        long terminators = Bytes.repeated(terminator);
        int at = shape == ValueShape.FREE_TEXT ? from + 1 : from;
        while ((long) at < to) {
            long first = textEnds(Bytes.word(bytes, at), terminators);
            long second = textEnds(Bytes.word(bytes, at + Long.BYTES), terminators);
            if ((first | second) != 0) {
                int end = at + Bytes.firstMarked(first, second);
                return end < to && bytes[end] != '\n' ? end : NO_END;
            }
            at += 2 * Long.BYTES;
        }
        return NO_END;
    }

    private static long textEnds(long word, long terminators) {
        return Bytes.firstMatch(word, terminators) | Bytes.firstMatch(word, LINE_FEEDS);
    }

    /** A name holds colons only in pairs, as Rust's and Ruby's do. */
    private static int endOfName(byte[] bytes, int from, int to) {
        if (from >= to || !mayStartName(bytes[from])) {
            return NO_END;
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
        return end > from ? end : NO_END;
    }

    /** Programs name levels of their own in capitals. */
    private static boolean isOfOwnLevel(int c) {
        return (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c < 0;
    }

    /** Passes over the value's padding as well as the fixed text. A line may have lost the spaces at its end. */
    @Override
    protected int pastText(byte[] bytes, int start, int end, int to) {
        int at = paddedTo == 0 ? end : Values.skipSpaces(bytes, end, Math.min(to, start + paddedTo));
        for (byte wanted : suffix) {
            if (at < to && bytes[at] == (wanted == SPACES ? ' ' : wanted)) {
                at = wanted == SPACES ? Values.skipSpaces(bytes, at + 1, to) : at + 1;
            } else if ((wanted != SPACES && wanted != ' ') || !endsLine(bytes, at, to)) {
                return NO_END;
            }
        }
        return at;
    }

    private static boolean endsLine(byte[] bytes, int at, int to) {
        return at == to || bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] == '\n');
    }
}
