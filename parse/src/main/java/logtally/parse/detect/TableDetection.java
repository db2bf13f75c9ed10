package logtally.parse.detect;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.input.TableFooter;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.json.JsonFormat;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** Tells the dialect of a Parquet or ORC file: that of its rows as JSON, with the outermost format reading columns. */
public final class TableDetection {
    private static final String EXPORT = "table";

    private TableDetection() {}

    /** The lines that a dialect is told from. An export needs none, unless the options look into its texts. */
    public static Head linesOf(Head head, Parsing parsing) {
        boolean looksIntoTexts =
                parsing.logFormat != null || parsing.timeField != null || parsing.aliases.containsKey("time");
        return head.table == null || (head.table.isExport() && !looksIntoTexts) ? head : head.table.firstRows();
    }

    /** Null unless it is an export, whose rows have been through shapes and envelopes once. Takes what {@link #linesOf} gave. */
    public static @Nullable Dialect ofExport(Formats formats, Source source, Head lines, @Nullable TableFooter table) {
        return table != null && table.isExport() && formats.parsing.logFormat == null
                ? formats.named(EXPORT).dialect(source, lines).withSpellings(Map.of())
                : null;
    }

    /** The dialect of the lines, made to read columns if it takes them for JSON. */
    public static Dialect withColumns(Formats formats, Dialect ofLines, TableFooter table) {
        if (ofLines.isLines()) {
            return ofLines;
        }
        Dialect outer = ofLines.isEnveloped() ? ofLines.envelopes.get(0) : ofLines;
        FormatEngine engine = formats.engineOf(outer);
        if (engine != FormatEngine.JSON && engine != FormatEngine.TABLE) {
            return ofLines;
        }
        Set<String> names = new LinkedHashSet<>(table.columns().keySet());
        names.addAll(ofLines.names);
        String label = ofLines.label.equals("json") ? table.kind() : ofLines.label + " in " + table.kind();
        String details = JsonFormat.withColumns(outer.details, table);
        if (!ofLines.isEnveloped()) {
            return ofLines.with(label, details, names);
        }
        List<Dialect> envelopes = new ArrayList<>(ofLines.envelopes);
        envelopes.set(0, outer.with(outer.label, details, outer.names));
        return ofLines.with(label, ofLines.details, names).withLayers(envelopes, ofLines.inners);
    }
}
