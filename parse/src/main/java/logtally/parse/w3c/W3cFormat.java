package logtally.parse.w3c;

import logtally.core.bytes.Span;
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
import org.jspecify.annotations.Nullable;

/** The W3C extended log format, as IIS and CloudFront write it. A dialect's details say if its clock is not UTC. */
public final class W3cFormat extends LogFormat {
    private static final String LOCAL_CLOCK = "local";

    public W3cFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head) {
        Dialect dialect = super.detect(source, head);
        // Comments alone do not make the format. Nor does a list with commas, as Exchange writes after #Fields.
        return dialect != null && dialect.names.size() > 1 ? dialect : null;
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        return dialectWith(saysLocalTime(head) ? LOCAL_CLOCK : "", head);
    }

    /** The standard asks for UTC, but Windows Firewall and others write their own clock and say so. */
    private static boolean saysLocalTime(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.next()) {
            if (rows.bytes[rows.from()] == '#'
                    && new Span()
                            .set(rows.bytes, rows.from(), rows.to())
                            .toString()
                            .matches("(?is)#\\s*Time[ -]?Format:\\s*Local.*")) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected Framing framing(String details) {
        return Framing.DIRECTIVES;
    }

    @Override
    public FormatScanner scanner(String details) {
        return new W3cScanner(this, details.equals(LOCAL_CLOCK));
    }
}
