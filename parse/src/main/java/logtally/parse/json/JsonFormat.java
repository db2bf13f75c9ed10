package logtally.parse.json;

import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.Wire;
import logtally.core.input.ColumnType;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.input.TableFooter;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** One object a line. A dialect's details are the path under which each line has the real record, as a search's hit does. */
public final class JsonFormat extends LogFormat {
    /** In the details of a Parquet or ORC file, its columns follow this. */
    private static final char COLUMNS = '\0';

    public JsonFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    /** Only a table's footer tells an export. */
    @Override
    public @Nullable Dialect detect(Source source, Head head) {
        return spec.engine() == FormatEngine.TABLE ? null : super.detect(source, head);
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        Dialect plain = dialectWith("", head);
        for (FormatSpec shape : catalogue.shapesOf(spec.engine())) {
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
        int mark = details.indexOf(COLUMNS);
        if (mark < 0) {
            return new JsonScanner(this, details);
        }
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        for (Wire.Reader in = Wire.Reader.ofBase64(details.substring(mark + 1)); in.hasMore(); ) {
            columns.put(in.text(), ColumnType.valueOf(in.text()));
        }
        return new TableScanner(this, details.substring(0, mark), columns);
    }

    /** The details of a table, given those of its rows as JSON. */
    public static String withColumns(String details, TableFooter table) {
        Wire.Writer out = new Wire.Writer();
        table.columns().forEach((path, type) -> out.text(path).text(type.name()));
        return details + COLUMNS + out.toBase64();
    }
}
