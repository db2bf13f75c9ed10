package logtally.parse.logfmt;

import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.HeadRows;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Labeled tab-separated values. */
public final class LtsvFormat extends LogFormat {

    public LtsvFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (Values.find(rows.bytes, rows.from(), rows.to(), '\t') < rows.to()) {
                // Cells with no colon are a table's header, whatever its rows hold.
                boolean labelled = Values.find(rows.bytes, rows.from(), rows.to(), ':') < rows.to();
                return labelled ? super.detect(source, head) : null;
            }
        }
        return null;
    }

    @Override
    public FormatScanner scanner(String details) {
        return new LtsvScanner(this);
    }
}
