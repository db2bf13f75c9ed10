package logtally.formats.split;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.parse.spi.RecordJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Brings the lines of each record together, where records overlap for so long that no block could end between them. Only
 * the open records are held, each up to {@code --max-line}. A record is handed on once no later line can reach it.
 */
final class GatheredRecords {
    private static final int EXCERPT_BYTES = 256;

    /** The lines of one record, with their line ends. */
    private static final class Lined {
        ByteBuilder text = new ByteBuilder();
        long offset;
        long firstLine;
        long lastLine;
        int lines;
        boolean overlong;
    }

    private final RecordJoiner joiner;
    /**
     * Joins the reordered lines as a mapper will, since reordering may put a line next to a record that it does not
     * belong to.
     */
    private final RecordJoiner ofMapper;

    private final int maxLine;
    /** For the latest lines, by their number modulo its length, the record of each. */
    private final @Nullable Lined[] byLine;

    private final Deque<Lined> closed = new ArrayDeque<>();
    private final Span text = new Span();
    private long linesTaken;
    private long linesHandedOn;

    /** No record is open before the first line that it takes. */
    GatheredRecords(RecordJoiner joiner, RecordJoiner ofMapper, int maxLine) {
        this.joiner = joiner;
        this.ofMapper = ofMapper;
        this.maxLine = maxLine;
        byLine = new Lined[joiner.reach()];
        joiner.begin(/* mayHoldColours= */ true);
    }

    /** Takes whole lines that start at that offset, or the start of one that is {@code overlong}. */
    void add(byte[] bytes, int to, long offset, boolean overlong) {
        for (int at = 0; at < to; ) {
            int lineFeed = Bytes.indexOf(bytes, at, to, '\n');
            Lines.text(bytes, at, lineFeed, text);
            int distance = joiner.distanceToContinued(bytes, text.from, text.to);
            Lined record = distance == 0 ? new Lined() : requireNonNull(byLine[slot(linesTaken - distance)]);
            if (record.lines++ == 0) {
                record.firstLine = linesTaken;
                record.offset = offset + at;
            }
            record.lastLine = linesTaken;
            append(record, bytes, at, lineFeed, overlong);
            close(linesTaken - byLine.length);
            byLine[slot(linesTaken++)] = record;
            at = lineFeed + 1;
        }
    }

    private int slot(long line) {
        return Math.floorMod(line, byLine.length);
    }

    private void append(Lined record, byte[] bytes, int from, int lineFeed, boolean overlong) {
        if (record.overlong) {
            return;
        }
        int length = record.text.length() + Lines.trimCarriageReturn(bytes, from, lineFeed) - from;
        record.text.append(bytes, from, lineFeed + 1);
        record.overlong = overlong || length > maxLine;
        if (record.overlong) {
            byte[] all = record.text.bytes();
            int end = Bytes.indexOf(all, 0, Math.min(record.text.length(), EXCERPT_BYTES), '\n');
            record.text = new ByteBuilder().append(all, 0, end);
        }
    }

    private void close(long line) {
        Lined record = byLine[slot(line)];
        if (record != null && record.lastLine == line) {
            closed.add(record);
        }
        byLine[slot(line)] = null;
    }

    boolean hasOpen() {
        return byLine[slot(linesTaken - 1)] != null;
    }

    /** Once no more lines come for the records that are open. */
    void closeAll() {
        for (long line = linesTaken - byLine.length; line < linesTaken; line++) {
            close(line);
        }
        joiner.begin(/* mayHoldColours= */ true);
    }

    /** Fills the block with closed records; false if there are none. */
    boolean handOn(Block block) {
        Lined first = closed.peek();
        if (first == null) {
            return false;
        }
        ByteBuilder lines = new ByteBuilder().adopt(block.bytes, 0);
        IntStream.Builder shifts = IntStream.builder();
        ofMapper.begin(/* mayHoldColours= */ true);
        for (Lined record = first; record != null; record = closed.peek()) {
            boolean standsApart = !record.overlong && mapperKeepsApart(record);
            if (lines.length() > 0 && (first.overlong || !standsApart || lines.length() >= Block.DEFAULT_SIZE)) {
                break;
            }
            lines.append(record.text.bytes(), 0, record.text.length());
            for (int line = 0; line < record.lines; line++) {
                shifts.add((int) (record.firstLine - linesHandedOn));
                if (record.overlong) {
                    lines.appendByte('\n');
                }
            }
            linesHandedOn += closed.remove().lines;
        }
        block.bytes = lines.bytes();
        block.from = 0;
        block.to = lines.length();
        block.offset = first.offset;
        block.overlong = first.overlong;
        block.lineShifts = shifts.build().toArray();
        return true;
    }

    private boolean mapperKeepsApart(Lined record) {
        byte[] bytes = record.text.bytes();
        boolean apart = true;
        for (int at = 0; at < record.text.length(); ) {
            int lineFeed = Bytes.indexOf(bytes, at, record.text.length(), '\n');
            Lines.text(bytes, at, lineFeed, text);
            apart &= ofMapper.distanceToContinued(bytes, text.from, text.to) == 0 || at > 0;
            at = lineFeed + 1;
        }
        return apart;
    }
}
