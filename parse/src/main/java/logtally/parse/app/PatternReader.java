package logtally.parse.app;

import static logtally.parse.text.Values.isLetter;

import logtally.core.bytes.Bytes;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/**
 * Matches a line against a {@link LinePattern}. A value ends at the first place from which the rest of the pattern fits,
 * and a message at the last.
 */
final class PatternReader implements LineReader {
    private static final int FAILED = BoundStep.FAILED;
    /** Bounds the work on a line whose values could end in very many ways. */
    private static final int MOST_TRIES = 2000;

    private static final long SPACE_OR_LESS = Bytes.repeated(' ' + 1);
    private static final long COLONS = Bytes.repeated(':');

    private final BoundStep[] steps;
    private final int openingSteps;
    private final boolean hasMessage;
    private final boolean strict;
    private final Parts parts;

    private byte[] bytes = {};
    private int recordEnd;
    private int stepCount;
    private int triesLeft;

    /** If {@code strict}, a level is a known word, a name has no spaces, and a thread's brackets pair up. */
    PatternReader(LinePattern pattern, Parts parts, boolean strict) {
        this.parts = parts;
        this.strict = strict;
        steps = new BoundStep[pattern.steps.size()];
        for (int index = 0; index < steps.length; index++) {
            steps[index] = new BoundStep(pattern, index, parts, strict);
        }
        openingSteps = pattern.openingSteps();
        hasMessage = pattern.indexOf("message") >= 0;
    }

    @Override
    public @Nullable StampFinder stamps() {
        for (BoundStep step : steps) {
            if (step.part == Parts.TIME) {
                return step.stamps;
            }
        }
        return null;
    }

    @Override
    public boolean opens(byte[] line, int from, int to) {
        start(line, to, openingSteps);
        return match(0, from, to);
    }

    @Override
    public boolean read() {
        start(parts.record.bytes, parts.record.to, steps.length);
        if (!hasMessage) {
            parts.set(Parts.MESSAGE, parts.record.from, parts.lineEnd);
        }
        return match(0, parts.record.from, parts.lineEnd);
    }

    private void start(byte[] newBytes, int end, int count) {
        if (bytes != newBytes) { // Skips the collector's write barrier, line after line.
            bytes = newBytes;
        }
        recordEnd = end;
        stepCount = count;
        triesLeft = MOST_TRIES;
    }

    /** Whether the steps from that one on fit the rest of the line. */
    private boolean match(int first, int from, int to) {
        int at = from;
        for (int index = first; index < stepCount; index++) {
            BoundStep step = steps[index];
            int start = step.padsBefore ? Values.skipSpaces(bytes, at, to) : at;
            if (step.branches) {
                return branch(index, start, to);
            }
            int end = endOf(step, start, to);
            if (end == FAILED) {
                return false;
            }
            parts.set(step.part, start, end);
            at = step.pastSuffix(bytes, start, end, to);
            if (at == FAILED) {
                return false;
            }
        }
        return stepCount < steps.length || Values.skipSpaces(bytes, at, to) == to;
    }

    /** For the steps that can end in only one place. */
    private int endOf(BoundStep step, int from, int to) {
        switch (step.kind) {
            case STAMP:
                return step.endOfStamp(bytes, from, to);
            case LEVEL:
                return step.endOfLevel(bytes, from, to);
            case NAME:
                return endOfName(from, to);
            case NUMBER:
                int end = from < to ? Values.skipDigits(bytes, from, to) : from;
                return end > from ? end : FAILED;
            case MESSAGE:
                return to;
            default:
                return from;
        }
    }

    /** A name holds colons only in pairs, as Rust's and Ruby's do. */
    private int endOfName(int from, int to) {
        if (from >= to || !mayStartName(bytes[from])) {
            return FAILED;
        }
        int at = from;
        while (at < to) {
            long word = Bytes.word(bytes, at);
            int run = Bytes.firstMarked(Bytes.firstBelow(word, SPACE_OR_LESS) | Bytes.firstMatch(word, COLONS));
            at += run;
            if (run < Long.BYTES) {
                if (bytes[at] != ':' || at + 2 >= to || bytes[at + 1] != ':' || !isLetter(bytes[at + 2])) {
                    break;
                }
                at += 2;
            }
        }
        return Math.min(at, to);
    }

    /** A name that was cut to a width may start with its dot. */
    private static boolean mayStartName(int first) {
        return isLetter(first) || first < 0 || first == '_' || first == '.' || first == '$' || first == '<' || first == '/';
    }

    private boolean branch(int index, int from, int to) {
        switch (steps[index].kind) {
            case OPTIONAL:
                return matchOptional(index, from, to);
            case LINE_END:
                return matchNextLine(index, from, to);
            case MESSAGE:
                return matchLongest(index, from, to);
            case NAME:
                return matchShortest(index, from, strict ? endOfName(from, to) : to, to);
            default:
                return steps[index].fixedWidth > 0
                        ? from + steps[index].fixedWidth <= to
                                && matchValue(index, from, from + steps[index].fixedWidth, to)
                        : matchShortest(index, from, to, to);
        }
    }

    private boolean matchOptional(int index, int from, int to) {
        if (--triesLeft < 0) {
            return false;
        }
        if (matchRest(index, from, from, to)) {
            return true;
        }
        int after = index + 1 + steps[index].groupSize;
        for (int inside = index + 1; inside < after; inside++) {
            parts.set(steps[inside].part, 0, 0);
        }
        return match(after, from, to);
    }

    private boolean matchNextLine(int index, int from, int to) {
        int next = Values.find(bytes, to, recordEnd, '\n') + 1;
        return Values.skipSpaces(bytes, from, to) == to
                && next <= recordEnd
                && matchRest(index, next, next, Parts.endOfLine(bytes, next, recordEnd));
    }

    private boolean matchShortest(int index, int from, int limit, int to) {
        BoundStep step = steps[index];
        for (int end = step.kind == Step.Kind.CONTEXT ? from : from + 1; end <= limit && triesLeft > 0; end++) {
            if (step.terminator != BoundStep.ANY) {
                end = Values.find(bytes, end, limit, step.terminator);
            }
            if (matchValue(index, from, end, to)) {
                return true;
            }
            if (strict && step.terminator == ']' && !leavesBracketOpen(from, end)) {
                return false;
            }
        }
        return false;
    }

    private boolean leavesBracketOpen(int from, int end) {
        return Bytes.count(bytes, from, end, '[') > Bytes.count(bytes, from, end, ']');
    }

    private boolean matchLongest(int index, int from, int to) {
        int terminator = steps[index].terminator;
        for (int end = to; end >= from && triesLeft > 0; end--) {
            if ((end == to || terminator == BoundStep.ANY || bytes[end] == terminator)
                    && matchValue(index, from, end, to)) {
                return true;
            }
        }
        return false;
    }

    private boolean matchValue(int index, int from, int end, int to) {
        triesLeft--;
        if (!matchRest(index, from, end, to)) {
            return false;
        }
        int start = Values.skipSpaces(bytes, from, end);
        parts.set(steps[index].part, start, Values.trimSpaces(bytes, start, end));
        return true;
    }

    private boolean matchRest(int index, int start, int end, int to) {
        int at = steps[index].pastSuffix(bytes, start, end, to);
        return at != FAILED && match(index + 1, at, to);
    }
}
