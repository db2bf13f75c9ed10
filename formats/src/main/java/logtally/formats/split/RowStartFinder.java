package logtally.formats.split;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.bytes.Bytes;
import logtally.formats.storage.PushbackInput;

/**
 * Finds a sure start of a CSV row in the middle of a file. A line there may begin inside a quoted cell or outside one,
 * so both guesses are followed until they end a row at the same LF, or one has a quote open for longer than a row may.
 */
final class RowStartFinder {
    private static final int STEP = 64 << 10;
    private static final long NOWHERE = Long.MAX_VALUE;

    private enum State {
        ROW_START,
        CELL_START,
        IN_CELL,
        QUOTED,
        /** After a quote in a quoted cell, which closes it unless another follows. */
        AFTER_QUOTE
    }

    private final int separator;
    private final int quoteSearch;
    private final Guess outside = new Guess(State.ROW_START);
    private final Guess inside = new Guess(State.QUOTED);

    RowStartFinder(int separator, int quoteSearch) {
        this.separator = separator;
        this.quoteSearch = quoteSearch;
    }

    /** An offset after the first LF of a stream that stands at {@code start}, or else the stream's end. */
    long find(InputStream stream, long start) throws IOException {
        PushbackInput in = new PushbackInput(stream);
        long position = start + in.skipLine(Long.MAX_VALUE);
        inside.quotedSince = position;
        byte[] bytes = new byte[STEP + Bytes.SLACK];
        for (int count = in.readNBytes(bytes, 0, STEP); count > 0; count = in.readNBytes(bytes, 0, STEP)) {
            for (int at = firstThatMatters(bytes, count); at < count; at++) {
                long next = position + at + 1;
                if (next - quotedSince() > quoteSearch) {
                    return quotedSince();
                }
                outside.follow(bytes[at], next);
                inside.follow(bytes[at], next);
                if (bytes[at] == '\n' && quotedSince() == NOWHERE) {
                    return next;
                }
            }
            position += count;
        }
        return Math.min(quotedSince(), position);
    }

    /** While a guess stays in a quoted cell, lines with no quote change nothing. */
    private int firstThatMatters(byte[] bytes, int count) {
        boolean staysQuoted = outside.isSettledInQuotes() != inside.isSettledInQuotes()
                && outside.state != State.AFTER_QUOTE
                && inside.state != State.AFTER_QUOTE;
        return staysQuoted ? Math.max(0, Bytes.lastIndexOf(bytes, 0, Bytes.indexOf(bytes, 0, count, '"'), '\n')) : 0;
    }

    private long quotedSince() {
        return Math.min(outside.quotedSince, inside.quotedSince);
    }

    /** Follows the rules of {@link logtally.core.input.Framing#endOfRow} a byte at a time. */
    private final class Guess {
        State state;
        /** The first start of a line in the quoted cell at hand. */
        long quotedSince = NOWHERE;

        Guess(State state) {
            this.state = state;
        }

        boolean isSettledInQuotes() {
            return state == State.QUOTED && quotedSince != NOWHERE;
        }

        void follow(byte b, long next) {
            if (state == State.QUOTED) {
                state = b == '"' ? State.AFTER_QUOTE : state;
                quotedSince = b == '\n' ? Math.min(quotedSince, next) : quotedSince;
            } else if (b == '"') {
                state = state == State.IN_CELL ? state : State.QUOTED;
            } else {
                quotedSince = NOWHERE;
                state = unquotedAfter(b);
            }
        }

        private State unquotedAfter(byte b) {
            boolean isOfMark = b == 0 || b == (byte) 0xEF || b == (byte) 0xBB || b == (byte) 0xBF;
            if (b == '\n' || (state == State.ROW_START && isOfMark)) {
                return State.ROW_START;
            }
            boolean isPadding = b == ' ' && (state == State.ROW_START || state == State.CELL_START);
            return b == separator || isPadding ? State.CELL_START : State.IN_CELL;
        }
    }
}
