package logtally.mapper;

import logtally.core.bytes.LineFeeds;
import logtally.core.bytes.Spans;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Lines;

/** Cuts a block into its lines, or CSV rows, without their ends and the marks before them. For one thread. */
final class RowCutter {
    private final LineFeeds lineFeeds = new LineFeeds();
    private final Spans rows = new Spans();
    private Block block = new Block();
    private int lines;

    /** Finds the block's LFs, once for any number of cuts. */
    void begin(Block newBlock) {
        block = newBlock;
        lines = lineFeeds.find(block.bytes, block.from, block.to);
    }

    /** How many LFs the block has. */
    int lines() {
        return lines;
    }

    /** The caller may change the list. It is good until the next cut. An overlong block has one row. */
    Spans cut(Framing framing) {
        rows.reset(block.bytes, lines);
        if (block.overlong) {
            rows.add(block.from, lineFeeds.place(0));
        } else if (framing.hasQuotedRows()) {
            cutQuoted(framing);
        } else {
            cutLines();
        }
        return rows;
    }

    private void cutLines() {
        int at = block.from;
        for (int nth = 0; nth < lines; nth++) {
            int lineFeed = lineFeeds.place(nth);
            set(nth, at, lineFeed);
            at = lineFeed + 1;
        }
        rows.size = lines;
    }

    private void cutQuoted(Framing framing) {
        for (int at = block.from; at < block.to; ) {
            int lineFeed = framing.endOfRow(block.bytes, at, block.to - 1);
            set(rows.size++, at, lineFeed);
            at = lineFeed + 1;
        }
    }

    private void set(int nth, int at, int lineFeed) {
        byte[] bytes = block.bytes;
        int from = bytes[at] > 0 ? at : Lines.skipMarks(bytes, at, lineFeed);
        rows.set(nth, from, Lines.trimCarriageReturn(bytes, from, lineFeed));
    }
}
