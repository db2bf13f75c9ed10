package logtally.parse.app;

import static logtally.parse.text.Values.isLetter;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.bytes.Span;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Period;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.LineTime;
import logtally.parse.time.StampFinder;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Finds the layout of a file, by trying each on the lines of its head that start records. */
final class LayoutSearch {
    /** Of the best layout's lines, the share that a more specific one must fit to be preferred. */
    private static final double NEARLY_ALL = 0.8;
    /** With no layout to go by, more plain lines than this for each stamp are some other kind of text. */
    private static final int MOST_LINES_FOR_A_STAMP = 10;

    private static final long HALF_A_YEAR = 183L * Period.SECONDS_PER_DAY;

    private final Source source;
    private final FieldRequest request;
    private final Readers anyLayout;
    private final HeadSample sample;
    private final Parts parts = new Parts(List.of());

    LayoutSearch(Source source, Head head, FieldRequest request) {
        this.source = source;
        this.request = request;
        anyLayout = new Readers(Details.of(request.parsing));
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

    /** Or 0, if they are too few to speak for it. */
    private int countFitting(Layout layout) {
        LineReader reader = new PatternReader(layout.parsed(), parts, true);
        List<Span> fitting = new ArrayList<>();
        int dotted = 0;
        int records = sample.starts.size();
        for (List<Span> lines : List.of(sample.starts, sample.others)) {
            for (Span line : lines) {
                if (fits(reader, line)) {
                    fitting.add(line);
                    dotted += hasDottedLogger() ? 1 : 0;
                    records += lines == sample.others ? 1 : 0;
                }
            }
        }
        // Some messages start with a word and a colon, as if it were a logger.
        boolean doubtful = layout.needsDots || (fitting.size() < NEARLY_ALL * records && isJustLogger(layout));
        boolean speaks = 2 * fitting.size() >= records && (!doubtful || 2 * dotted > fitting.size());
        return speaks && settlesOrder(layout, reader, fitting) ? fitting.size() : 0;
    }

    private static boolean isJustLogger(Layout layout) {
        return layout.format.equals(Layouts.APP) && layout.pattern.contains("%c") && !layout.pattern.contains("%t");
    }

    private boolean fits(LineReader reader, Span line) {
        parts.begin(line.bytes, line.from, line.to);
        parts.clear();
        return reader.read() && !hasStampElsewhere(line);
    }

    /** A layout must not take a line's stamp for a part of some other value. */
    private boolean hasStampElsewhere(Span line) {
        int index = anyLayout.read(line.bytes, line.from, line.to);
        if (index == Readers.NONE || anyLayout.all[index].stamps() == null) {
            return false;
        }
        return anyLayout.parts.get(Parts.TIME, new Span()).from != parts.get(Parts.TIME, new Span()).from;
    }

    private boolean hasDottedLogger() {
        String logger = parts.get(Parts.LOGGER, new Span()).toString();
        int dot = logger.lastIndexOf('.');
        return dot > 0 && dot + 1 < logger.length() && isLetter(logger.charAt(dot + 1)) && logger.indexOf('/') < 0;
    }

    /**
     * Another program may write Spark's layout with the year last. Read with the year first, its dates are impossible,
     * later than the file, or years apart.
     */
    private boolean settlesOrder(Layout layout, LineReader reader, List<Span> lines) {
        StampFinder stamps = reader.stamps();
        String spelling = Objects.toString(layout.parsed().spelling(), "");
        if (stamps == null || !spelling.startsWith("yy") || request.parsing.timeFormat != null) {
            return true;
        }
        LineTime time = stamps.time(request.parsing, parts.field(Parts.TIME), Times.Style.LOCAL, "");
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
        Readers readers = new Readers(details);
        List<Span> plain = new ArrayList<>();
        int foreign = 0;
        int records = 0;
        for (List<Span> lines : List.of(sample.starts, sample.others)) {
            for (Span line : lines) {
                int index = readers.read(line.bytes, line.from, line.to);
                if (index == Readers.NONE) {
                    plain.add(line);
                } else if (readers.all[index] instanceof ForeignLineReader) {
                    foreign++;
                } else {
                    records++;
                }
            }
        }
        int dated = HeadSample.countDated(request.parsing, plain);
        // Where every line has a time somewhere, and nothing else is asked for, each line counts on its own day.
        boolean allDated = dated > 0 && dated == plain.size() && request.fields.isEmpty();
        boolean fewStamps = details.pattern.isEmpty() && plain.size() > MOST_LINES_FOR_A_STAMP * records;
        return records > 0 && records >= foreign + dated && !allDated && !fewStamps;
    }

    /** Whether nearly every record has something that can be a level. */
    boolean isLevelled() {
        LineReader reader = new StampedLineReader(StampFinder.USUAL, parts, true);
        int levels = 0;
        for (Span line : sample.starts) {
            levels += fits(reader, line) && !parts.get(Parts.LEVEL, new Span()).isNone() ? 1 : 0;
        }
        return levels > 0 && levels >= NEARLY_ALL * sample.starts.size();
    }
}
