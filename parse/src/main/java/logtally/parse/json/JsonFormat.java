package logtally.parse.json;

import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;

/** One object a line. A dialect's details are the path under which each line has the real record, as a search's hit does. */
public final class JsonFormat extends LogFormat {
    public JsonFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        Dialect plain = dialectWith("", head);
        for (FormatSpec shape : catalogue.shapesOf(FormatEngine.JSON)) {
            if (shape.under != null
                    && plain.names.contains(shape.under)
                    && shape.names().isToldBy(plain.names)) {
                return dialectWith(shape.under + ".", head);
            }
        }
        return plain;
    }

    @Override
    public FormatScanner scanner(String details) {
        return new JsonScanner(this, details);
    }
}
