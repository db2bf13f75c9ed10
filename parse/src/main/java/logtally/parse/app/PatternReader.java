package logtally.parse.app;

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

    private final BoundStep[] steps;
    private final int openingSteps;
    private final boolean hasMessage;
    private final boolean strict;
    /** Whether {@link #readStraight} can do anything. */
    private final boolean endsInMessage;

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
        BoundStep last = steps.length == 0 ? null : steps[steps.length - 1];
        endsInMessage = strict && last != null && last.part == Parts.MESSAGE && !last.branches;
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
        return (endsInMessage && readStraight(parts.record.bytes, parts.record.from, parts.record.to)) || readByTrial();
    }

    /**
     * Most lines fit with each value at its shortest, which is what {@link #match} tries first. This needs no way back,
     * and does not look for the line's end.
     */
    private boolean readStraight(byte[] line, int from, int to) {
        int at = from;
        for (int index = 0; index < steps.length - 1; index++) {
            BoundStep step = steps[index];
            int start = step.padsBefore ? Values.skipSpaces(line, at, to) : at;
            int end = step.firstEnd(line, start, to);
            at = end == FAILED ? FAILED : step.pastSuffix(line, start, end, to);
            if (at != FAILED) {
                if (step.branches && end > start && (line[start] == ' ' || line[end - 1] == ' ')) {
                    setTrimmed(step.part, line, start, end);
                } else {
                    parts.set(step.part, start, end);
                }
            } else if (step.kind == Step.Kind.OPTIONAL && index + step.groupSize < steps.length - 1) {
                at = start;
                index += step.groupSize;
            } else {
                return false;
            }
        }
        parts.set(
                Parts.MESSAGE,
                steps[steps.length - 1].padsBefore ? Values.skipSpaces(line, at, to) : at,
                Parts.LINE_END);
        return true;
    }

    boolean readByTrial() {
        parts.clear();
        start(parts.record.bytes, parts.record.to, steps.length);
        if (!hasMessage) {
            parts.set(Parts.MESSAGE, parts.record.from, parts.lineEnd());
        }
        return match(0, parts.record.from, parts.lineEnd());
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
            int end = step.firstEnd(bytes, start, to);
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

    private boolean branch(int index, int from, int to) {
        switch (steps[index].kind) {
            case OPTIONAL:
                return matchOptional(index, from, to);
            case LINE_END:
                return matchNextLine(index, from, to);
            case MESSAGE:
                return matchLongest(index, from, to);
            case NAME:
                return matchShortest(index, from, strict ? BoundStep.endOfName(bytes, from, to) : to, to);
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
        setTrimmed(steps[index].part, bytes, from, end);
        return true;
    }

    private void setTrimmed(int part, byte[] line, int from, int to) {
        int start = Values.skipSpaces(line, from, to);
        parts.set(part, start, Values.trimSpaces(line, start, to));
    }

    private boolean matchRest(int index, int start, int end, int to) {
        int at = steps[index].pastSuffix(bytes, start, end, to);
        return at != FAILED && match(index + 1, at, to);
    }
}
