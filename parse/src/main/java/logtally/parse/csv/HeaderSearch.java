package logtally.parse.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.parse.spi.HeadRows;
import org.jspecify.annotations.Nullable;

/** Finds a table's separator and header, by trying each separator on each of the first rows. */
final class HeaderSearch {
    private static final String SEPARATOR_LINE = "sep=";
    private static final double HALF = 0.5;

    private final List<SampleRows> samples = new ArrayList<>();
    /** Past Excel's {@code sep=;}, if the file begins with it. */
    private final int firstRow;

    /** {@code separators} come in the order in which they win a tie. */
    HeaderSearch(Head head, String separators, boolean quoting) {
        String declared = declaredSeparator(head);
        firstRow = declared.length() == 1 && separators.contains(declared) ? 1 : 0;
        for (char separator : (firstRow > 0 ? declared : separators).toCharArray()) {
            // Every separator that is absent gives the same single column, so the first stands for them all.
            if (samples.isEmpty() || Bytes.indexOf(head.bytes, 0, head.length, separator) < head.length) {
                samples.add(new SampleRows(head, new CsvCells(separator, quoting)));
            }
        }
    }

    private static String declaredSeparator(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        String first = rows.next() ? new String(rows.bytes, rows.from(), rows.to() - rows.from(), ISO_8859_1) : "";
        String line = first.replace("\"", "").toLowerCase(Locale.ROOT);
        return line.startsWith(SEPARATOR_LINE) ? line.substring(SEPARATOR_LINE.length()) : "";
    }

    boolean isDeclared() {
        return firstRow > 0;
    }

    boolean isTooWide() {
        return samples.stream().anyMatch(sample -> sample.tooWide);
    }

    /** The likeliest header; null if no row can be split. */
    @Nullable
    Candidate best() {
        Candidate best = null;
        for (SampleRows sample : samples) {
            Candidate own = bestOf(sample);
            best = own != null && (best == null || own.beats(best)) ? own : best;
        }
        return best;
    }

    /** The first row of the highest rank, so that a row of data is never taken for the header that stands above it. */
    private @Nullable Candidate bestOf(SampleRows sample) {
        Candidate best = null;
        for (int row = firstRow; row < Math.min(sample.rows.size(), HeadRows.TELLING); row++) {
            Candidate candidate = new Candidate(sample, row);
            if (sample.width(row) > 0 && (best == null || candidate.rank > best.rank)) {
                best = candidate;
            }
        }
        return best;
    }

    /** For a table with no header: the separator that splits most rows alike, and then into most cells. */
    TableLayout headless() {
        TableLayout layout = new TableLayout();
        layout.separator = samples.get(0).separator;
        double best = 0;
        for (SampleRows sample : samples) {
            for (int row = firstRow; row < Math.min(sample.rows.size(), firstRow + 2); row++) {
                double score = sample.width(row) < 2 || splitsDecimals(sample, row)
                        ? 0
                        : sample.fit(row) * CsvCells.MAX_COLUMNS + sample.width(row);
                if (score > best) {
                    best = score;
                    layout.separator = sample.separator;
                }
            }
        }
        layout.dataStart = isDeclared() ? samples.get(0).rows.get(0).offsetAfter : 0;
        return layout;
    }

    /** Whether the separator cuts decimal numbers in two, as a comma would in {@code 1,5;2,5}. */
    private static boolean splitsDecimals(SampleRows sample, int row) {
        String raw = sample.rows.get(row).raw;
        return sample.separator == ','
                && raw.contains(";")
                && !raw.replaceAll("\\d,\\d", "").contains(",");
    }

    /** One row under one separator. */
    static final class Candidate {
        final SampleRows sample;
        final int row;

        /** Whether its cells read like the names of columns. */
        final boolean hasNames;

        /** Whether half of the next rows are as wide. */
        final boolean fits;

        /** Whether it heads a table, as a title does not. */
        final boolean tabular;

        /** A line such as {@code Exported,2025-03-10 14:05} may be as wide as the table below it. */
        private final int rank;

        Candidate(SampleRows sample, int row) {
            this.sample = sample;
            this.row = row;
            hasNames = sample.hasNames(row);
            fits = sample.fit(row) >= HALF;
            tabular = fits && sample.isFilled(row) && (hasNames || sample.hasOnlyTitlesAbove(row));
            rank = !tabular ? 0 : sample.readsLikeRemark(row) ? 1 : 2;
        }

        int width() {
            return sample.width(row);
        }

        /** Whether this row is a likelier header than the best one under another separator. */
        private boolean beats(Candidate other) {
            if (tabular != other.tabular) {
                return tabular;
            }
            if (tabular && hasNames != other.hasNames) {
                return hasNames;
            }
            if (tabular && row != other.row && sample.fit(row) != other.sample.fit(other.row)) {
                return sample.fit(row) > other.sample.fit(other.row);
            }
            return row != other.row ? row < other.row : width() > other.width();
        }

        TableLayout layout() {
            TableLayout layout = new TableLayout();
            layout.separator = sample.separator;
            layout.dataStart = sample.rows.get(row).offsetAfter;
            layout.openingRows = new ArrayList<>();
            for (SampleRows.Row opening : sample.rows.subList(0, row + 1)) {
                layout.openingRows.add(opening.raw);
            }
            layout.names = new ArrayList<>();
            layout.spaced = width() > 1;
            for (String cell : sample.rows.get(row).cells) {
                layout.spaced &= layout.names.isEmpty() || cell.startsWith(" ");
                layout.names.add(TableLayout.stripped(cell));
            }
            return layout;
        }
    }
}
