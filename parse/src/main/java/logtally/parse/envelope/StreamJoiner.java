package logtally.parse.envelope;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines of records inside envelopes, where several streams share a file and a record's lines may have other
 * streams' between them. A line continues its stream's last line if that was a part, or if it is like a stack trace's.
 */
final class StreamJoiner implements RecordJoiner {
    /** After more lines of other streams than this, a record has ended. Otherwise no block could ever be cut. */
    static final int MOST_LINES_BETWEEN = 100;

    private static final int MAX_DISTANCE = MOST_LINES_BETWEEN + 1;

    /** A stream whose last record may go on. */
    private static final class OpenStream {
        final ByteBuilder name = new ByteBuilder();
        int lastLine;
        boolean partial;
        boolean takesContinuations;
    }

    private final Envelopes envelopes;
    private final RecordStart[] starts;
    /** A line that one of these reads is a record of its own, though it has no stamp at its start. */
    private final LineScanner[] ofSingleLines;
    /** The first {@link #openCount} are open, and the others wait to be used again. */
    private final List<OpenStream> streams = new ArrayList<>();

    private final ByteBuilder name = new ByteBuilder();
    private final ColourCodes colours = new ColourCodes();
    private final Span text = new Span();
    private int openCount;
    private int line;
    private boolean coloured;
    /** Where each line starts that no record is yet known to span, and its number; in rising order. */
    private int[] borders = new int[0];

    private int[] borderLines = new int[0];
    private int borderCount;

    StreamJoiner(Envelopes envelopes, List<RecordStart> starts, List<LineScanner> ofSingleLines) {
        this.envelopes = envelopes;
        this.starts = starts.toArray(new RecordStart[0]);
        this.ofSingleLines = ofSingleLines.toArray(new LineScanner[0]);
    }

    @Override
    public boolean joinsOnlyParts() {
        return starts.length == 0;
    }

    @Override
    public void begin(Block block) {
        begin(block.context, block.mayHoldColours);
    }

    private void begin(byte @Nullable [] context, boolean mayHoldColours) {
        openCount = 0;
        line = -1;
        coloured = true;
        if (context != null && unwrap(Bytes.padded(context), 0, Lines.trimCarriageReturn(context, 0, context.length))) {
            envelopes.stream(name);
            open(envelopes.isPartial(), starts.length > 0);
        }
        coloured = mayHoldColours;
    }

    @Override
    public int distanceToContinued(byte[] bytes, int from, int to) {
        line++;
        boolean onlyPartMatters = openCount == 0 && joinsOnlyParts();
        if ((onlyPartMatters && envelopes.layers[0].isSurelyWhole(bytes, from, to)) || !unwrap(bytes, from, to)) {
            return 0;
        }
        return onlyPartMatters && !envelopes.isPartial() ? 0 : continueStream();
    }

    private boolean unwrap(byte[] bytes, int from, int to) {
        text.set(bytes, from, to);
        // Codes inside the payload can hide a stamp, but not that it is a part.
        boolean hides = coloured && (!joinsOnlyParts() || bytes[from] == ColourCodes.ESCAPE);
        Span plain = hides ? colours.remove(text) : text;
        return envelopes.unwrap(plain.bytes, plain.from, plain.to);
    }

    private int continueStream() {
        envelopes.stream(name);
        OpenStream stream = closeStream();
        boolean partial = envelopes.isPartial();
        boolean started = (stream == null || !stream.partial) && startsRecord(envelopes.payload());
        if (stream == null || started || (!stream.partial && (partial || isSingleLine(envelopes.payload())))) {
            open(partial, started);
            return 0;
        }
        int distance = line - stream.lastLine;
        open(partial, stream.takesContinuations);
        return distance;
    }

    /** Closes the streams that have waited too long, and the current line's, which it returns if it was open. */
    private @Nullable OpenStream closeStream() {
        OpenStream own = null;
        for (int index = openCount - 1; index >= 0; index--) {
            OpenStream stream = streams.get(index);
            boolean expired = line - stream.lastLine > MAX_DISTANCE;
            if (expired || isCurrent(stream)) {
                own = expired ? own : stream;
                Collections.swap(streams, index, --openCount);
            }
        }
        return own;
    }

    private boolean isCurrent(OpenStream stream) {
        return stream.name.length() == name.length()
                && Bytes.equal(stream.name.bytes(), 0, name.bytes(), 0, name.length());
    }

    private void open(boolean partial, boolean takesContinuations) {
        if (!partial && !takesContinuations) {
            return;
        }
        if (openCount == streams.size()) {
            streams.add(new OpenStream());
        }
        OpenStream stream = streams.get(openCount++);
        stream.name.clear().append(name.bytes(), 0, name.length());
        stream.lastLine = line;
        stream.partial = partial;
        stream.takesContinuations = takesContinuations;
    }

    private boolean startsRecord(Span payload) {
        int limit = Math.min(payload.to, payload.from + RecordStart.MAX_BYTES);
        for (RecordStart start : starts) {
            if (start.isAt(payload.bytes, payload.from, limit)) {
                return true;
            }
        }
        return false;
    }

    private boolean isSingleLine(Span payload) {
        for (LineScanner scanner : ofSingleLines) {
            if (scanner.scan(payload.bytes, payload.from, payload.to)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int lastBorder(byte @Nullable [] context, byte[] bytes, int to) {
        if (joinsOnlyParts()) { // Whether a part is open shows in the last lines alone.
            int tail = to;
            for (int lines = 0; lines < MAX_DISTANCE && tail > 0; lines++) {
                tail = Bytes.lastIndexOf(bytes, 0, tail - 1, '\n') + 1;
            }
            if (tail > 0 && lastBorder(null, bytes, tail, to) == to) {
                return to;
            }
        }
        return lastBorder(context, bytes, 0, to);
    }

    private int lastBorder(byte @Nullable [] context, byte[] bytes, int start, int to) {
        begin(context, /* mayHoldColours= */ true);
        borderCount = 0;
        for (int at = start; at < to; ) {
            int lineFeed = Bytes.indexOf(bytes, at, to, '\n');
            Lines.text(bytes, at, lineFeed, text);
            int distance = distanceToContinued(bytes, text.from, text.to);
            addBorder(at, line);
            dropBordersAfter(line - distance);
            at = lineFeed + 1;
        }
        addBorder(to, line + 1);
        for (OpenStream stream : streams.subList(0, openCount)) {
            dropBordersAfter(line - stream.lastLine < MAX_DISTANCE ? stream.lastLine : line + 1);
        }
        return borderCount == 0 ? 0 : borders[borderCount - 1];
    }

    private void addBorder(int place, int lineAfter) {
        if (borderCount == borders.length) {
            borders = Arrays.copyOf(borders, 2 * borderCount + MAX_DISTANCE);
            borderLines = Arrays.copyOf(borderLines, borders.length);
        }
        borders[borderCount] = place;
        borderLines[borderCount++] = lineAfter;
    }

    private void dropBordersAfter(int lineOfRecord) {
        while (borderCount > 0 && borderLines[borderCount - 1] > lineOfRecord) {
            borderCount--;
        }
    }

    /** Such a file is read from its start, and never cut into slices. */
    @Override
    public int firstBorder(byte[] bytes, int from, int to) {
        return from;
    }
}
