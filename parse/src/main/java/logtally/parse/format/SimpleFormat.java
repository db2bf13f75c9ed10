package logtally.parse.format;

import java.util.function.Function;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;

/** A format that needs nothing but its scanner. */
public final class SimpleFormat extends LogFormat {
    private final Function<LogFormat, FormatScanner> scanners;

    public SimpleFormat(
            FormatSpec spec, Parsing parsing, Catalogue catalogue, Function<LogFormat, FormatScanner> scanners) {
        super(spec, parsing, catalogue);
        this.scanners = scanners;
    }

    @Override
    public FormatScanner scanner(String details) {
        return scanners.apply(this);
    }
}
