package logtally.parse.app;

import static java.util.Objects.requireNonNull;
import static logtally.parse.text.Values.isDigit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import logtally.parse.spi.RecordStart;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** The layouts of one name, or a pasted one. They differ only in which patterns they try. */
final class AppFormat implements LogFormat {
    static final String PASTED = "pattern";

    /** Detection looks at all layouts at once, so only two of the formats do anything in it. */
    enum Detection {
        NONE,
        /** A known layout from the first line on. Any other first line may be a table's header. */
        AT_FIRST_LINE,
        LAST_RESORT
    }

    private final String name;
    private final Detection detection;

    AppFormat(String name, Detection detection) {
        this.name = name;
        this.detection = detection;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isSpelledOut() {
        return name.equals(PASTED);
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        if (detection == Detection.NONE || (detection == Detection.AT_FIRST_LINE && !opensWithClock(head))) {
            return null;
        }
        LayoutSearch search = new LayoutSearch(source, head, request);
        Layout layout = search.best(Layouts.all());
        Details details = detailsOf(layout, search, request);
        if ((layout == null && detection != Detection.LAST_RESORT) || !search.isOfRecords(details)) {
            return null;
        }
        return dialect(layout == null ? name : layout.format, details, source, head, request);
    }

    /** A quick test, which spares tables and logfmt the loading of the layouts. */
    private static boolean opensWithClock(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        if (!rows.next()) {
            return false;
        }
        int colon = Values.find(rows.bytes, rows.from(), rows.to(), ':');
        return colon > rows.from()
                && colon < rows.to()
                && isDigit(rows.bytes[colon - 1])
                && Values.find(rows.bytes, rows.from(), colon, '=') == colon;
    }

    private static Details detailsOf(@Nullable Layout layout, LayoutSearch search, FieldRequest request) {
        Details details = Details.of(request.parsing);
        details.pattern = layout == null ? "" : layout.pattern;
        details.levelled = layout == null && search.isLevelled();
        return details;
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        if (isSpelledOut()) {
            Details details = pasted(request.parsing);
            requireFit(details, source, head);
            return dialect(name, details, source, head, request);
        }
        LayoutSearch search = new LayoutSearch(source, head, request);
        Layout layout = search.best(layouts());
        if (layout == null && !name.equals(Layouts.APP)) {
            throw Failure.usage(Printable.of(source.toString()) + " is in no known layout of " + name
                    + "; give --log-format the program's own pattern, or 'app' for the time, level and message");
        }
        return dialect(name, detailsOf(layout, search, request), source, head, request);
    }

    private static Details pasted(Parsing parsing) {
        Details details = Details.of(parsing);
        details.pattern = PastedPattern.patternOf(requireNonNull(parsing.logFormat));
        details.pasted = true;
        return details;
    }

    /** Lines that miss a pattern are still read by their stamps, which would hide that the pattern is wrong. */
    private static void requireFit(Details details, Source source, Head head) {
        Readers readers = new Readers(details);
        Span first = null;
        for (Span line : new HeadSample(head, readers).starts) {
            int index = readers.read(line.bytes, line.from, line.to);
            if (index != Readers.NONE && index < readers.own) {
                return;
            }
            first = first != null ? first : new Span().set(line.bytes, line.from, readers.parts.lineEnd());
        }
        if (first != null) {
            throw Failure.usage(Printable.of(source.toString()) + ": the pattern in --log-format fits none of its first"
                    + " records, such as: " + Printable.excerpt(first));
        }
    }

    private static Dialect dialect(String format, Details details, Source source, Head head, FieldRequest request) {
        if (request.needsTime && request.parsing.timeFormat == null && request.parsing.timeField == null) {
            details.dateOrder = StampFinder.detailsOf(source, usualStamps(details, head));
        }
        return new Dialect(format, details.toString(), Framing.LINES, new AppScanner(request.parsing, details).names());
    }

    private static List<String> usualStamps(Details details, Head head) {
        Readers readers = new Readers(details);
        List<String> stamps = new ArrayList<>();
        String spelling = Objects.toString(readers.pattern.spelling(), StampFinder.USUAL);
        HeadRows rows = new HeadRows(head, Framing.LINES);
        int yearFirst = 0;
        // Only dates that need an order are worth reading the whole head for.
        while (spelling.equals(StampFinder.USUAL) && yearFirst < HeadRows.TELLING && rows.next()) {
            if (readers.read(rows.bytes, rows.from(), rows.to()) != Readers.NONE) {
                Span stamp = readers.parts.get(Parts.TIME, new Span());
                stamps.add(stamp.toString());
                yearFirst += StampFinder.isIsoAt(stamp.bytes, stamp.from, stamp.to) ? 1 : 0;
            }
        }
        return stamps;
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        if (!details.isEmpty() || name.equals(Layouts.APP)) {
            return new AppScanner(parsing, Details.parse(details));
        }
        // With no file to go by, it takes just its own lines, and so not the stamp of an envelope around them.
        Details own = isSpelledOut() ? pasted(parsing) : Details.of(parsing);
        return new AppScanner(
                parsing, own, new Readers(own, isSpelledOut() ? List.of() : layouts(), /* takesAnyStamp= */ false));
    }

    /** Those of this name, and those that programs in any language write. */
    private List<Layout> layouts() {
        List<Layout> layouts = Layouts.all();
        layouts.removeIf(layout ->
                !name.equals(Layouts.APP) && !List.of(name, Layouts.APP).contains(layout.format));
        return layouts;
    }

    @Override
    public RecordStart recordStart(String details) {
        return new Readers(Details.parse(details));
    }
}
