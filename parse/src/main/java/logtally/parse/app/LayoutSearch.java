package logtally.parse.app;

import static java.util.Objects.requireNonNull;
import static logtally.parse.text.Values.isLetter;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.RecordStart;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.StackTrace;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** Finds the layout of a file, by trying each on the lines of its head that start records. */
final class LayoutSearch {
    /** Of the best layout's lines, the share that a more specific one must fit to be preferred. */
    private static final double NEARLY_ALL = 0.8;
    /** With no layout to go by, more plain lines than this for each stamp are some other kind of text. */
    private static final int MOST_LINES_FOR_A_STAMP = 10;

    /** With more lines that lack a stamp, the program writes messages of several lines. */
    private static final int FEWEST_STAMPS_FOR_A_STRAY = 20;

    private static final long HALF_A_YEAR = 183L * Period.SECONDS_PER_DAY;

    private final Source source;
    private final Parsing parsing;
    private final Readers anyLayout;
    private final HeadSample sample;

    /** {@code plain} are the details of a file in no layout. */
    LayoutSearch(Source source, Head head, Parsing parsing, Details plain) {
        this.source = source;
        this.parsing = parsing;
        anyLayout = Readers.of(plain);
        sample = new HeadSample(head, anyLayout);
    }

    /** Of the layouts that are wanted, the one that most records have; null if none fits half of them. */
    @Nullable
    Layout best(List<Layout> wanted) {
        Layout best = null;
        int most = 0;
        for (Layout layout : wanted) {
            int fitting = countFitting(layout);
            if (fitting * NEARLY_ALL > most) {
                best = layout;
                most = fitting;
                if (most >= NEARLY_ALL * (sample.starts.size() + sample.others.size())) {
                    break;
                }
            }
        }
        return best;
    }

    /** How many lines fit the layout; 0 if they are too few to choose it by. */
    private int countFitting(Layout layout) {
        RecordReader reader = new LayoutReader(layout.parsed(), true);
        List<Span> fitting = new ArrayList<>();
        int dotted = 0;
        int records = sample.starts.size();
        for (List<Span> lines : List.of(sample.starts, sample.others)) {
            for (Span line : lines) {
                if (fits(reader, line)) {
                    fitting.add(line);
                    dotted += hasDottedLogger(reader) ? 1 : 0;
                    records += lines == sample.others ? 1 : 0;
                }
            }
        }
        // Some messages start with a word and a colon, as if it were a logger.
        boolean doubtful = layout.spec.dottedLogger || (fitting.size() < NEARLY_ALL * records && isJustLogger(layout));
        boolean speaks = 2 * fitting.size() >= records && (!doubtful || 2 * dotted > fitting.size());
        return speaks && settlesOrder(layout, reader, fitting) ? fitting.size() : 0;
    }

    static boolean isJustLogger(Layout layout) {
        return layout.format.equals(AppFormat.ANY)
                && layout.spec.text.contains("%c")
                && !layout.spec.text.contains("%t");
    }

    private boolean fits(RecordReader reader, Span line) {
        return reader.read(line.bytes, line.from, line.to) && !hasStampElsewhere(reader, line);
    }

    /** A layout must not take a line's stamp for a part of some other value. */
    private boolean hasStampElsewhere(RecordReader reader, Span line) {
        RecordReader other = anyLayout.read(line);
        if (other == null || other.stamps() == null) {
            return false;
        }
        Span stamp = reader.text(LoggerTemplates.TIME);
        return stamp.isNone() || other.text(LoggerTemplates.TIME).from != stamp.from;
    }

    private static boolean hasDottedLogger(RecordReader reader) {
        String logger = reader.text(LoggerTemplates.LOGGER).toString();
        int dot = logger.lastIndexOf('.');
        return dot > 0 && dot + 1 < logger.length() && isLetter(logger.charAt(dot + 1)) && logger.indexOf('/') < 0;
    }

    /**
     * Another program may write Spark's layout with the year last. Read with the year first, its dates are impossible,
     * later than the file, or years apart.
     */
    private boolean settlesOrder(Layout layout, RecordReader reader, List<Span> lines) {
        StampFinder stamps = reader.stamps();
        String spelling = Objects.toString(LoggerTemplates.spelling(layout.parsed()), "");
        if (stamps == null || !spelling.startsWith("yy") || parsing.timeFormat != null) {
            return true;
        }
        LineTime time = stamps.time(TimeRules.PLAIN, requireNonNull(reader.fields.get(LoggerTemplates.TIME)));
        long latest = source.modifiedMillis > 0 ? source.modifiedMillis / 1000 + HALF_A_YEAR : Long.MAX_VALUE;
        long previous = LineTime.NO_TIME;
        int strays = 0;
        for (Span line : lines) {
            long seconds = fits(reader, line) ? time.seconds() : LineTime.NO_TIME;
            if (seconds == LineTime.NO_TIME || seconds > latest) {
                strays++;
            } else if (previous != LineTime.NO_TIME && isYearsApart(previous, seconds)) {
                return false;
            } else {
                previous = seconds;
            }
        }
        return 2 * strays < lines.size();
    }

    /** On the same day of the same month, which is what a change of the day looks like in the wrong order. */
    private static boolean isYearsApart(long left, long right) {
        LocalDate first = LocalDate.ofEpochDay(left / Period.SECONDS_PER_DAY);
        LocalDate second = LocalDate.ofEpochDay(right / Period.SECONDS_PER_DAY);
        return first.getYear() != second.getYear() && first.getDayOfMonth() == second.getDayOfMonth();
    }

    /** Whether the file is one of records like these, and not of other lines with a few stamps among them. */
    boolean isOfRecords(Details details) {
        Readers readers = Readers.of(details);
        List<Span> plain = new ArrayList<>();
        int foreign = 0;
        int records = 0;
        for (List<Span> lines : List.of(sample.starts, sample.others)) {
            for (Span line : lines) {
                RecordReader reader = readers.read(line);
                if (reader == null) {
                    plain.add(line);
                } else if (reader instanceof ForeignLineReader) {
                    foreign++;
                } else {
                    records++;
                }
            }
        }
        int dated = HeadSample.countDated(parsing, plain) * sample.othersSeen / Math.max(1, sample.others.size());

        boolean fewStamps = details.layout.isEmpty() && plain.size() > MOST_LINES_FOR_A_STAMP * records;
        return records > 0 && records >= foreign + dated && !fewStamps;
    }

    /**
     * Whether a few of the first lines lack a stamp, and nothing shows that they continue a record. With no layout to go by,
     * to join them to the line above would lose them without a word.
     */
    boolean hasStrays(Head head) {
        int stamped = 0;
        int strays = 0;
        for (HeadRows rows = new HeadRows(head, Framing.LINES); rows.next(); ) {
            if (anyLayout.isAt(rows.bytes, rows.from(), Math.min(rows.to(), rows.from() + RecordStart.MAX_BYTES))) {
                stamped++;
            } else if (StackTrace.mayHold(rows.bytes, rows.from(), rows.to())) {
                return false;
            } else if (stamped > 0) { // A banner says nothing of the records.
                strays++;
            }
        }
        return strays > 0 && strays * FEWEST_STAMPS_FOR_A_STRAY <= stamped;
    }

    /** Whether the lines are rows of cells that start with a stamp, in which no level would be found. */
    boolean isTableWithoutLevels() {
        RecordReader reader = new StampedLineReader(StampFinder.USUAL, isLevelled());
        Set<String> kinds = new HashSet<>();
        for (Span line : sample.starts) {
            if (!fits(reader, line) || !reader.text(LoggerTemplates.LEVEL).isNone()) {
                return false;
            }
            int lineEnd = Lines.endOfFirst(line.bytes, line.from, line.to);
            int stampEnd = reader.text(LoggerTemplates.TIME).to;
            byte separator = line.bytes[line.bytes[stampEnd] == '"' ? stampEnd + 1 : stampEnd];
            if (",;\t".indexOf(separator) < 0 || Bytes.count(line.bytes, stampEnd, lineEnd, separator) < 2) {
                return false;
            }
            kinds.add(String.valueOf((char) separator));
        }
        return kinds.size() == 1;
    }

    /** Whether nearly every record has something that can be a level. */
    boolean isLevelled() {
        RecordReader reader = new StampedLineReader(StampFinder.USUAL, true);
        int levels = 0;
        for (Span line : sample.starts) {
            levels += fits(reader, line) && !reader.text(LoggerTemplates.LEVEL).isNone() ? 1 : 0;
        }
        return levels > 0 && levels >= NEARLY_ALL * sample.starts.size();
    }
}
