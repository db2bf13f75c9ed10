package logtally.parse.split;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import logtally.parse.time.Times;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Fields by number in raw text: split on blanks, on blanks outside quotes ({@code -q}), or on a pattern ({@code -p}). */
public final class NumberedFormat implements LogFormat {
    public static final String NAME = "numbered";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        return null;
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        Parsing parsing = request.parsing;
        LineScanner scanner = scanner(parsing, "");
        if (request.needsTime && parsing.timeField == null) {
            String details = Times.detailsOfLines(parsing, source, new HeadRows(head, Framing.LINES));
            return new Dialect(name(), details, Framing.LINES, List.of());
        }
        Field time = request.needsTime && parsing.timeField != null ? scanner.field(parsing.timeField) : null;
        List<String> times = new ArrayList<>();
        for (int at = 0; time != null && at < head.length; ) {
            int lineFeed = Bytes.indexOf(head.bytes, at, head.length, '\n');
            scanner.scan(head.bytes, at, Lines.trimCarriageReturn(head.bytes, at, lineFeed));
            times.add(time.text().toString());
            at = lineFeed + 1;
        }
        return new Dialect(name(), Times.detailsOf(parsing, source, times), Framing.LINES, List.of());
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        if (parsing.separator != null) {
            return new PatternSplitter(parsing, details, BytePattern.compile(parsing.separator));
        }
        return parsing.quoted ? new QuoteSplitter(parsing, details) : new BlankSplitter(parsing, details);
    }
}
