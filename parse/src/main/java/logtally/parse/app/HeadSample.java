package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.RecordStart;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;

/** The lines of a file's head by which its layout is told. Stack traces and banners may be most of the others. */
final class HeadSample {
    private static final int MOST_LINES = 40;

    /** The first lines that start a record in any file, each with the line after it. */
    final List<Span> starts = new ArrayList<>();
    /** The first other lines that are not indented, and may start a record in a layout of their own. */
    final List<Span> others = new ArrayList<>();

    /** How many such lines stand among the {@link #starts}, kept or not. */
    int othersSeen;

    HeadSample(Head head, Readers anyLayout) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        Span previous = null;
        while (rows.next() && (starts.size() < MOST_LINES || previous != null)) {
            if (previous != null) {
                previous.set(joined(previous, rows));
            }
            int opening = Math.min(rows.to(), rows.from() + RecordStart.MAX_BYTES);
            boolean isStart = anyLayout.isAt(rows.bytes, rows.from(), opening);
            List<Span> kind = isStart ? starts : others;
            boolean indented = rows.bytes[rows.from()] == ' ' || rows.bytes[rows.from()] == '\t';
            previous = null;
            othersSeen += isStart || indented ? 0 : 1;
            if ((isStart || !indented) && kind.size() < MOST_LINES) {
                previous = new Span().set(rows.bytes, rows.from(), rows.to());
                kind.add(previous);
            }
        }
    }

    private static Span joined(Span line, HeadRows next) {
        return new ByteBuilder()
                .append(line)
                .appendByte('\n')
                .append(next.bytes, next.from(), next.to())
                .into(new Span());
    }

    /** How many of these lines have a time somewhere inside, other than in an exception's message. */
    static int countDated(Parsing parsing, List<Span> lines) {
        Field line = new Field();
        LineTime time = Times.inLine(TimeRules.of(parsing), line);
        int count = 0;
        for (Span record : lines) {
            line.value.set(record.bytes, record.from, Lines.endOfFirst(record.bytes, record.from, record.to));
            count += time.seconds() != LineTime.NO_TIME && !namesThrowable(line.value.toString()) ? 1 : 0;
        }
        return count;
    }

    private static boolean namesThrowable(String line) {
        return line.startsWith("Caused by: ") || line.contains("Exception: ") || line.contains("Error: ");
    }
}
