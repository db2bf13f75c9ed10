package logtally.parse.detect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.envelope.EnvelopeDetection;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import org.jspecify.annotations.Nullable;

/** Tells the dialect of one file from its head and the options: its envelopes, if it has any, and its format. */
public final class FormatDetection {
    private static final int DESCRIBED_RECORDS = 3;

    private final Formats formats;
    private final Source source;
    private final Head head;

    public FormatDetection(Formats formats, Source source, Head head) {
        this.formats = formats;
        this.source = source;
        this.head = head;
    }

    /** Throws a {@link Failure} if the file cannot be read safely in its format. */
    public Dialect dialect() {
        String given = formats.parsing.logFormat;
        if (Parsing.LINES.equals(given)) {
            return Dialect.LINES;
        }
        if (head.whole && !new HeadRows(head, Framing.LINES).next()) {
            return Dialect.EMPTY;
        }
        return given == null ? detect() : inFormat(formats.named(given));
    }

    /** A format of the user's goes before a built-in envelope, unless it lies inside that. */
    private Dialect detect() {
        EnvelopeDetection envelopes = new EnvelopeDetection(source, formats, null);
        Dialect enveloped =
                envelopes.opensWithColumnOfLines(head) ? insideTable(formats.detect("csv", source, head), null) : null;
        enveloped = enveloped != null ? enveloped : envelopes.detect(head);
        if (enveloped != null && (hasOfUser(enveloped.inners) || hasOfUser(enveloped.envelopes))) {
            return enveloped;
        }
        // A first column of stamps looks like an envelope's, but only a table has a header.
        boolean isTable = enveloped != null
                && formats.engineOf(enveloped.envelopes.get(0)) == FormatEngine.STAMP
                && formats.detect("csv", source, head) != null;
        for (String name : formats.detectable()) {
            if (enveloped != null && !isTable && !isOfUser(name)) {
                return enveloped;
            }
            Dialect dialect = formats.detect(name, source, head);
            if (dialect != null) {
                return Objects.requireNonNullElse(insideTable(dialect, null), dialect);
            }
        }
        return Dialect.LINES;
    }

    /** Null unless the file is a table, one of whose columns holds the lines of another log. */
    private @Nullable Dialect insideTable(@Nullable Dialect table, @Nullable LogFormat given) {
        return table == null || !formats.named(table.format).needsHeader()
                ? null
                : new EnvelopeDetection(source, formats, given).detectInTable(table, head);
    }

    /**
     * The dialect with the names that lie inside the head's records too, as pairs in a message do: all those of the first few
     * records, and of the {@code wanted} those of any. They serve messages and choices, and never the reading.
     */
    public Dialect withInnerNames(Dialect dialect, Collection<String> wanted) {
        RecordScanner scanner = formats.scanner(dialect);
        Map<String, Field> unseen = new HashMap<>();
        for (String name : wanted) {
            Field field = scanner.holdsRecords() ? scanner.field(name) : null;
            if (field != null) {
                unseen.put(name, field);
            }
        }
        Set<String> names = new LinkedHashSet<>(dialect.names);
        scanner.begin(source, new Block());
        HeadRows rows = dialect.isEnveloped()
                ? new HeadRows(head, dialect.framing)
                : formats.named(dialect.format).rows(dialect.details, head);
        while (!unseen.isEmpty() && rows.next()) {
            if (!scanner.isHeader(rows.bytes, rows.from(), rows.to(), rows.offset())
                    && scanner.scan(rows.bytes, rows.from(), rows.to())) {
                unseen.forEach((name, field) -> names.addAll(field.isHeld() ? List.of(name) : List.of()));
                unseen.keySet().removeAll(names);
                if (rows.number() <= DESCRIBED_RECORDS) {
                    names.addAll(
                            scanner.describe(rows.bytes, rows.from(), rows.to()).keySet());
                }
            }
        }
        return dialect.withNames(names);
    }

    private boolean hasOfUser(List<Dialect> dialects) {
        return dialects.stream().anyMatch(dialect -> isOfUser(dialect.label));
    }

    private boolean isOfUser(String name) {
        return requireNonNull(formats.catalogue().find(name)).origin == FormatSpec.Origin.USER;
    }

    /** The format that the user named describes the whole lines if it can, and otherwise what their envelopes hold. */
    private Dialect inFormat(LogFormat given) {
        // A JSON line may be an envelope around more JSON, so envelopes are looked for even if the whole line fits.
        boolean isWhole =
                given.needsHeader() || (given.spec.engine() != FormatEngine.JSON && given.fitsWholeLines(head));
        Dialect enveloped = isWhole ? null : new EnvelopeDetection(source, formats, given).detect(head);
        if (enveloped == null && !isWhole && !given.fitsWholeLines(head)) {
            enveloped = insideTable(formats.detect("csv", source, head), given);
        }
        return enveloped != null ? enveloped : given.dialect(source, head);
    }

    /** The name of a later format that would be detected too, and that reads lines which the chosen one rejects; or null. */
    public @Nullable String rivalOf(Dialect chosen) {
        if (formats.parsing.logFormat != null || chosen.isLines() || chosen.isEnveloped()) {
            return null;
        }
        LogFormat first = formats.named(chosen.format);
        List<Span> rejected =
                first.needsHeader() || first.hasTraces() ? List.of() : rejectedBy(first.scanner(chosen.details));
        List<String> names = formats.detectable();
        for (int rank = names.indexOf(chosen.format) + 1; !rejected.isEmpty() && rank < names.size(); rank++) {
            LogFormat other = formats.named(names.get(rank));
            Dialect rival =
                    other.needsHeader() || other.spec.weak ? null : formats.detect(names.get(rank), source, head);
            FormatScanner scanner = rival == null ? null : other.scanner(rival.details);
            if (rival != null
                    && scanner != null
                    && rejected.stream().anyMatch(line -> scanner.isTypical(line.bytes, line.from, line.to))) {
                return rival.label;
            }
        }
        return null;
    }

    private List<Span> rejectedBy(FormatScanner scanner) {
        List<Span> rejected = new ArrayList<>();
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (!scanner.readsHeader(rows) && !scanner.scan(rows.bytes, rows.from(), rows.to())) {
                rejected.add(new Span().set(rows.bytes, rows.from(), rows.to()));
            }
        }
        return rejected;
    }
}
