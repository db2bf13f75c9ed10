package logtally.parse.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.Locale;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.csv.HeaderSearch.Candidate;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.HeadRows;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** {@code csv}, with RFC 4180 quoting, and {@code tsv}, with none. */
public final class CsvFormat extends LogFormat {
    /** With no {@code .csv} in its name, a file may have so many titles, or as many as it has rows after the header. */
    private static final int FEW_TITLES = 3;

    private final String separators;
    private final boolean quoting;

    public CsvFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
        quoting = spec.engine() == FormatEngine.CSV;
        separators = quoting ? Values.CELL_SEPARATORS : "\t";
    }

    @Override
    protected Framing framing(String details) {
        return quoting ? Framing.rowsOf(TableLayout.of(details).separator) : Framing.LINES;
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head) {
        if (!spec.columns.isEmpty()) {
            TableLayout layout = showsSign(head) ? ofColumns(head) : null;
            return layout != null && mostlyFits(layout.details(), head) ? dialect(head, layout) : null;
        }
        HeaderSearch search = new HeaderSearch(head, separators, quoting);
        Candidate header = search.best();
        boolean announced =
                search.isDeclared() || source.name.toLowerCase(Locale.ROOT).contains("." + spec.engine());
        if (header != null && isTable(header, announced)) {
            return !quoting && quotesItsCells(head)
                    ? new CsvFormat(requireNonNull(catalogue.find(FormatEngine.CSV.toString())), parsing, catalogue)
                            .dialect(source, head)
                    : dialect(head, header.layout());
        }
        if (announced) {
            refuseUnreadable(source, head, search);
        }
        return null;
    }

    /** Spreadsheets quote the awkward cells of tab-separated text too. Stray quotes show that it is plain TSV. */
    private static boolean quotesItsCells(Head head) {
        CsvCells cells = new CsvCells('\t', true);
        HeadRows rows = new HeadRows(head, cells.framing());
        boolean quoted = false;
        while (rows.next()) {
            if (!cells.split(rows.bytes, rows.from(), rows.to()) && (head.whole || rows.to() < head.length - 2)) {
                return false;
            }
            quoted |=
                    ("\t" + new String(rows.bytes, rows.from(), rows.to() - rows.from(), ISO_8859_1)).contains("\t\"");
        }
        return quoted;
    }

    /** Much text has commas in it, so it takes a header that reads like nothing else. */
    private boolean isTable(Candidate header, boolean announced) {
        SampleRows sample = header.sample;
        if (!header.hasNames || hasLoneCarriageReturns(sample.rows.get(header.row).raw, sample.rows.size())) {
            return false;
        }
        if (header.width() == 1) {
            return quoting && announced && header.fits && header.row == 0;
        }
        int rowsBelow = sample.rows.size() - header.row - 1;
        return announced
                || (header.tabular
                        && rowsBelow > 0
                        && header.row <= Math.max(FEW_TITLES, rowsBelow)
                        && (sample.hasFiguresBelow(header.row) || sample.headsPlainWords(header.row)));
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        if (!spec.columns.isEmpty()) {
            return dialect(head, ofColumns(head));
        }
        HeaderSearch search = new HeaderSearch(head, separators, quoting);
        refuseUnreadable(source, head, search);
        if (parsing.noHeader) {
            return dialect(head, search.headless());
        }
        Candidate header = search.best();
        if (header == null) {
            throw refusal(
                    source,
                    "none of its first rows can be a header: they are empty, too long or wrongly quoted;"
                            + " add a header, or give --no-header and number the fields");
        }
        return dialect(head, header.layout());
    }

    /** Of a table with no header. Older versions of its writer have fewer columns, and the first row shows how many. */
    private TableLayout ofColumns(Head head) {
        TableLayout layout = new TableLayout();
        layout.separator = quoting ? ',' : '\t';
        CsvCells cells = new CsvCells(layout.separator, quoting);
        HeadRows rows = new HeadRows(head, cells.framing());
        int width = rows.next() && cells.split(rows.bytes, rows.from(), rows.to()) ? cells.count() : 0;
        boolean isShorter = width >= spec.fewestColumns() && width < spec.columns.size();
        layout.names = isShorter ? spec.columns.subList(0, width) : spec.columns;
        return layout;
    }

    private static void refuseUnreadable(Source source, Head head, HeaderSearch search) {
        if (search.isTooWide()) {
            throw refusal(
                    source, "it has more than " + CsvCells.MAX_COLUMNS + " columns; keep the ones you need with cut");
        }
        if (Bytes.count(head.bytes, 0, head.length, '\n') == 1
                && hasLoneCarriageReturns(new String(head.bytes, 0, head.length, ISO_8859_1).strip(), 1)) {
            throw refusal(source, "its rows end in CR alone, as on old Macs; convert it with tr '\\r' '\\n'");
        }
    }

    private static boolean hasLoneCarriageReturns(String row, int rowsInFile) {
        return rowsInFile == 1 && row.indexOf('\r') >= 0;
    }

    private Dialect dialect(Head head, TableLayout layout) {
        CsvCells cells = new CsvCells(layout.separator, quoting);
        HeadRows rows = new HeadRows(head, cells.framing());
        rows.skipTo(layout.dataStart);
        layout.numberHints = NumberHint.ofColumns(cells, rows);
        return dialectWith(layout.details(), head);
    }

    private static Failure refusal(Source source, String cause) {
        return Failure.usage(Printable.of(source + ": " + cause));
    }

    @Override
    public FormatScanner scanner(String details) {
        return new CsvScanner(this, details.isEmpty() ? new TableLayout() : TableLayout.of(details), quoting);
    }
}
