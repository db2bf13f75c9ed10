package logtally.parse.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.Bytes;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.field.Address;
import logtally.parse.names.NameTable;
import logtally.parse.names.UsualSpellings;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.RecordStart;
import logtally.parse.text.Values;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** A format of the catalogue, with the engine that reads it. It is told by trying its scanner on a file's first records. */
public abstract class LogFormat {
    public final FormatSpec spec;
    public final Parsing parsing;
    protected final Catalogue catalogue;

    protected LogFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        this.spec = spec;
        this.parsing = parsing;
        this.catalogue = catalogue;
    }

    /** {@code details} are a dialect's, or empty where no file has been seen. */
    public abstract FormatScanner scanner(String details);

    public final FormatScanner scanner(Dialect dialect) {
        FormatScanner scanner = scanner(dialect.details);
        if (!dialect.spellings.isEmpty()) {
            scanner.addNames(usualSpellings().tableOf(dialect.spellings));
        }
        return scanner;
    }

    /** For records that turn up inside a file whose head did not show the format. */
    public FormatScanner lateScanner() {
        return scanner("");
    }

    /** The format whose {@code [envelope]} says what lies inside this one's records, or null if nothing does. */
    public @Nullable FormatSpec holding() {
        return spec.envelope != null && spec.telling == null ? spec : null;
    }

    /** As {@link #holding}, where a format with no {@code [envelope]} of its own takes that of the named format. */
    protected final @Nullable FormatSpec holdingLike(String name) {
        FormatSpec own = spec.envelope != null ? spec : catalogue.require(name);
        return own.envelope != null ? own : null;
    }

    /** The dialect of a file that starts like this, or null if it is not of this format. */
    public @Nullable Dialect detect(Source source, Head head) {
        return showsSign(head) && mostlyFits("", head) ? dialect(source, head) : null;
    }

    /** The dialect of a file that is known to be of this format. Throws a {@link Failure} if it cannot be read safely. */
    public Dialect dialect(Source source, Head head) {
        return dialectWith("", head);
    }

    /** Whether any of the first lines is of this format as it stands, with no envelope to take off. */
    public boolean fitsWholeLines(Head head) {
        FormatScanner scanner = scanner("");
        Field client = scanner.field("client");
        HeadRows rows = rows("", head);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            // An access format may fit a line with a prefix, by taking the prefix for a part of the client.
            if (scanner.isTypical(rows.bytes, rows.from(), rows.to())
                    && (client == null || !Field.hasValue(client.text()) || new Address().parseClient(client.text()))) {
                return true;
            }
        }
        return false;
    }

    /** As {@link FormatEngine#needsHeader}. */
    public final boolean needsHeader() {
        return spec.engine().needsHeader();
    }

    protected Framing framing(String details) {
        return Framing.LINES;
    }

    /** Which lines start a record, in a format whose records may have several lines; otherwise null. */
    public @Nullable RecordStart recordStart(String details) {
        if (spec.recordStart == null) {
            return null;
        }
        ByteMatcher start = BytePattern.compile(spec.recordStart).matcher();
        ByteMatcher leadIn =
                spec.leadIn == null ? null : BytePattern.compile(spec.leadIn).matcher();
        return new RecordStart() {
            @Override
            public boolean isAt(byte[] bytes, int from, int to) {
                return start.test(bytes, from, to) || leadsIn(bytes, from, to);
            }

            @Override
            public boolean leadsIn(byte[] bytes, int from, int to) {
                return leadIn != null && leadIn.test(bytes, from, to);
            }
        };
    }

    /** Whether a stack trace may follow a record's first line. */
    public boolean hasTraces() {
        return spec.recordStart != null;
    }

    /** The records of a file's head. */
    public final HeadRows rows(String details, Head head) {
        RecordStart start = recordStart(details);
        return new HeadRows(head, framing(details), start == null ? null : new ContinuedLines(start));
    }

    /** If half of the telling lines are to fit, one of these must. Skipped lines may fill the first, as when a server starts. */
    protected final boolean showsSign(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        int seen = 0;
        while (!spec.signs.isEmpty() && seen <= HeadRows.TELLING / 2 && rows.next()) {
            if (isSkipped(rows)) {
                continue;
            }
            seen++;
            if (spec.showsSign(rows.bytes, rows.from(), rows.to())) {
                return true;
            }
        }
        return spec.signs.isEmpty();
    }

    private boolean isSkipped(HeadRows rows) {
        for (String start : spec.skip) {
            if (Values.startsWith(rows.bytes, rows.from(), rows.to(), start.getBytes(UTF_8))) {
                return true;
            }
        }
        return false;
    }

    /** Whether half of the first records are typical of the format. A long run of other lines before the first counts as several. */
    protected final boolean mostlyFits(String details, Head head) {
        FormatScanner scanner = scanner(details);
        HeadRows rows = rows(details, head);
        int fitting = 0;
        int others = 0;
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (scanner.readsHeader(rows) || scanner.isTypical(rows.bytes, rows.from(), rows.to())) {
                fitting++;
            } else {
                others += 1
                        + (rows.number() > 1
                                ? 0
                                : Bytes.count(rows.bytes, rows.from(), rows.to(), '\n') / HeadRows.TELLING);
            }
        }
        return fitting > 0 && fitting >= others;
    }

    protected final Dialect dialectWith(String details, Head head) {
        Set<String> names = namesIn(details, head);
        Map<String, String> spellings = spec.engine().hasNamesInFile()
                ? usualSpellings().find(names, name -> valuesOf(name, details, head))
                : Map.of();
        if (!spellings.isEmpty()) {
            names.addAll(usualSpellings().tableOf(spellings).names());
        }
        return new Dialect(spec.name, reference(), details, framing(details), names).withSpellings(spellings);
    }

    private UsualSpellings usualSpellings() {
        return new UsualSpellings(catalogue.require(UsualSpellings.FORMAT).table);
    }

    /** The values that a field has in the first records. */
    private List<String> valuesOf(String name, String details, Head head) {
        FormatScanner scanner = scanner(details);
        Field field = scanner.sourceField(name);
        List<String> values = new ArrayList<>();
        for (HeadRows rows = rows(details, head); field != null && rows.number() < HeadRows.TELLING && rows.next(); ) {
            if (!scanner.readsHeader(rows)
                    && scanner.scan(rows.bytes, rows.from(), rows.to())
                    && Field.hasValue(field.text())) {
                values.add(field.text().toString());
            }
        }
        return values;
    }

    /** What {@link Dialect#format} holds. */
    protected final String reference() {
        return spec.origin == FormatSpec.Origin.PASTED ? requireNonNull(parsing.logFormat) : spec.name;
    }

    private Set<String> namesIn(String details, Head head) {
        FormatScanner scanner = scanner(details);
        Set<String> names = new LinkedHashSet<>(scanner.ownNames());
        if (scanner.hasFixedNames()) {
            names.addAll(scanner.mappedFields().keySet());
            return names;
        }
        for (HeadRows rows = rows(details, head); scanner.scanNext(rows); ) {
            names.addAll(scanner.ownNames());
        }
        scanner.narrowTo(names);
        Map<String, Field> mapped = scanner.mappedFields();
        mapped.keySet().removeAll(names);
        for (HeadRows rows = rows(details, head); !mapped.isEmpty() && scanner.scanNext(rows); ) {
            for (Map.Entry<String, Field> field : mapped.entrySet()) {
                names.addAll(field.getValue().isHeld() ? List.of(field.getKey()) : List.of());
            }
        }
        return names;
    }

    /** A format's own names come before those that any template may have, and after those of the shapes that a record tells. */
    protected List<NameTable> nameTables() {
        boolean told = spec.engine().hasNamesInFile();
        List<NameTable> tables = new ArrayList<>();
        for (FormatSpec shape : catalogue.shapesOf(spec.engine())) {
            tables.add(shape.names());
        }
        FormatSpec own =
                spec.telling == null ? spec : catalogue.find(spec.engine().toString());
        tables.add(told ? tables.size() : 0, requireNonNull(own).names());
        return tables;
    }
}
