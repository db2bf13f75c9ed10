package logtally.parse.detect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.toml.TomlSection;
import logtally.parse.access.FlowLogFormat;
import logtally.parse.access.ServerFormat;
import logtally.parse.app.AppFormat;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.TemplateSpec;
import logtally.parse.csv.CsvFormat;
import logtally.parse.envelope.HoldingScanner;
import logtally.parse.envelope.InnerFormats;
import logtally.parse.envelope.Layers;
import logtally.parse.format.ContinuedLines;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.format.SimpleFormat;
import logtally.parse.hive.HiveScanner;
import logtally.parse.json.JsonFormat;
import logtally.parse.logfmt.LogfmtScanner;
import logtally.parse.logfmt.LtsvFormat;
import logtally.parse.logfmt.PairScanner;
import logtally.parse.regex.RegexScanner;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import logtally.parse.syslog.SyslogScanner;
import logtally.parse.time.Times;
import logtally.parse.w3c.W3cFormat;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** The formats of a catalogue with their engines, ready for one set of options. Thread-safe. */
public final class Formats implements InnerFormats {
    private static final String REGEX = "regex:";
    private static final String OPTION = "--log-format";

    final Parsing parsing;
    private final Catalogue catalogue;
    private final Map<String, LogFormat> byReference = new ConcurrentHashMap<>();

    public Formats(Parsing parsing, Reading reading) {
        this.parsing = parsing;
        catalogue = Catalogue.of(reading);
    }

    @Override
    public Catalogue catalogue() {
        return catalogue;
    }

    /** By a value of {@code --log-format}: a name, or a pasted text. */
    @Override
    public LogFormat named(String reference) {
        LogFormat format = byReference.get(reference);
        if (format == null) {
            TomlSection pasted = pasted(reference);
            format = withEngine(pasted != null ? new FormatSpec(pasted, FormatSpec.Origin.PASTED) : find(reference));
            byReference.put(reference, format);
        }
        return format;
    }

    /** The file that would describe a pasted text; null for a name. */
    private static @Nullable TomlSection pasted(String text) {
        TomlSection empty = new TomlSection(OPTION);
        if (text.startsWith(REGEX)) {
            return empty.with("name", "regex").with(FormatSpec.PATTERN, text.substring(REGEX.length()));
        }
        if (text.indexOf('$') < 0 && text.indexOf('%') < 0 && text.indexOf('{') < 0) {
            return null;
        }
        TomlSection table = empty.with("name", "template");
        if (AppFormat.isOfLogger(text)) {
            table = empty.with("name", "pattern").with("engine", FormatEngine.LAYOUT.toString());
        } else if (ServerFormat.isOfHaproxy(text)) {
            table = like("haproxy").with("name", "haproxy-template");
        } else if (FlowLogFormat.isUsedIn(text)) {
            table = like("vpc-flow");
        }
        return table.with(FormatSpec.TEMPLATE, text);
    }

    /** A built-in format without its templates. */
    private static TomlSection like(String name) {
        return requireNonNull(Catalogue.BUILT_IN.find(name))
                .table
                .without(FormatSpec.TEMPLATE, "syntax", "extra-fields", "signs")
                .at(OPTION);
    }

    private FormatSpec find(String name) {
        FormatSpec spec = catalogue.find(name.strip().toLowerCase(Locale.ROOT));
        if (spec != null && spec.isHeld && !name.equals(parsing.logFormat)) {
            return spec;
        }
        if (name.contains(" in ") || (spec != null && spec.engine().isPrefix())) {
            throw Failure.usage(OPTION + " takes the format alone; the envelopes around it are detected");
        }
        if (spec == null || !spec.readsFiles()) {
            throw Failure.usage("unknown " + OPTION + " '" + Printable.of(name) + "'; use " + choices());
        }
        return spec;
    }

    /** What {@code --log-format} takes, for a message. */
    public String choices() {
        Set<String> names = new TreeSet<>();
        for (FormatSpec spec : catalogue.all()) {
            if (spec.readsFiles() && (spec.telling == null || spec.origin == FormatSpec.Origin.USER)) {
                names.add(spec.name);
            }
        }
        return String.join(", ", names) + ", regex:RE, or the format string from the server's or the logger's config";
    }

    private LogFormat withEngine(FormatSpec spec) {
        switch (spec.engine()) {
            case TEMPLATE:
                return isOfLogger(spec)
                        ? new AppFormat(spec, parsing, catalogue)
                        : new ServerFormat(spec, parsing, catalogue);
            case LAYOUT:
                return new AppFormat(spec, parsing, catalogue);
            case VPC_FLOW:
                return new FlowLogFormat(spec, parsing, catalogue);
            case JSON:
            case TABLE:
                return new JsonFormat(spec, parsing, catalogue);
            case CSV:
            case TSV:
                return new CsvFormat(spec, parsing, catalogue);
            case W3C:
                return new W3cFormat(spec, parsing, catalogue);
            case LTSV:
                return new LtsvFormat(spec, parsing, catalogue);
            case LOGFMT:
                return new SimpleFormat(spec, parsing, catalogue, LogfmtScanner::new);
            case PAIRS:
                return new SimpleFormat(spec, parsing, catalogue, PairScanner::amongWords);
            case CEF:
                return new SimpleFormat(spec, parsing, catalogue, PairScanner::ofCef);
            case SYSLOG:
                return new SimpleFormat(spec, parsing, catalogue, SyslogScanner::new);
            case HIVE:
                return new SimpleFormat(spec, parsing, catalogue, HiveScanner::new);
            case PATTERN:
                return new SimpleFormat(spec, parsing, catalogue, RegexScanner::new);
            default:
                throw spec.table.wrong("engine", "the engine " + spec.engine() + " reads no fields");
        }
    }

    private static boolean isOfLogger(FormatSpec spec) {
        TemplateSpec first = spec.templates.get(0);
        return spec.origin == FormatSpec.Origin.USER
                && (first.syntax.isEmpty() ? AppFormat.isOfLogger(first.text) : first.syntax.equals("log4j"));
    }

    /** Refuses a format of the user's, or a pasted one, whose pattern, templates or names cannot be read. */
    public void check(FormatSpec spec) {
        for (String name : spec.envelope == null ? List.<String>of() : spec.envelope.holds) {
            FormatSpec held = catalogue.find(name);
            if (held == null
                    || held.engine().needsHeader()
                    || !(held.readsFiles() || held.isHeld)
                    || held.engine() == FormatEngine.LINES) {
                throw spec.table.wrong(
                        "envelope", "'holds' names '" + name + "', which is no format of single records");
            }
        }
        if (spec.origin == FormatSpec.Origin.BUILT_IN
                || spec.engine() == FormatEngine.LINES
                || !(spec.readsFiles() || spec.isHeld)) {
            return;
        }
        LogFormat format = withEngine(spec);
        check(spec, FormatSpec.TIME_FORMAT, () -> Times.checkPattern(requireNonNull(spec.timeFormat)));
        check(spec, FormatSpec.RECORD_START, () -> BytePattern.compile(requireNonNull(spec.recordStart)));
        check(spec, FormatSpec.LEAD_IN, () -> BytePattern.compile(requireNonNull(spec.leadIn)));
        check(spec, FormatSpec.PATTERN, () -> format.scanner(""));
        if (spec.recordStart != null && format instanceof AppFormat) {
            throw spec.table.wrong(
                    FormatSpec.RECORD_START,
                    "a logger's template shows by itself where a record starts; leave out 'record-start'");
        }
        FormatScanner scanner = format.scanner("");
        if (spec.origin == FormatSpec.Origin.USER && !spec.engine().hasNamesInFile() && !spec.isCopy()) {
            spec.names().check(scanner);
        }
        if (spec.envelope != null && spec.columns.isEmpty() && !spec.engine().needsHeader()) {
            scanner.holder(spec);
        }
    }

    private static void check(FormatSpec spec, String key, Runnable trial) {
        try {
            if (spec.table.has(key)) {
                trial.run();
            }
        } catch (Failure refused) {
            throw spec.table.wrong(key, refused);
        }
    }

    /**
     * Whether a common name means what it does in an access log: the format is a server's, or the records, which have these
     * names, are of a shape that maps it or a URL. A field that only happens to be called {@code status} may hold anything.
     */
    public boolean givesMeaning(Dialect layer, String name, Collection<String> names) {
        FormatEngine engine = engineOf(layer);
        for (FormatSpec shape : catalogue.shapesOf(engine)) {
            boolean maps = shape.names().names().contains(name)
                    || shape.names().names().contains("path");
            if (maps
                    && !requireNonNull(shape.telling).isEmpty()
                    && shape.names().isToldBy(names)) {
                return true;
            }
        }
        return engine == FormatEngine.TEMPLATE || engine == FormatEngine.W3C || engine == FormatEngine.VPC_FLOW;
    }

    /** The names of an export of all fields, as far as they are known without a record. */
    public Set<String> namesOfExport(Dialect dialect) {
        Set<String> names = new LinkedHashSet<>();
        FormatScanner scanner = dialect.isEnveloped() || dialect.isLines()
                ? null
                : named(dialect.format).scanner(dialect);
        if (scanner != null && scanner.hasFixedNames()) {
            scanner.keepNames();
            scanner.listNames(names);
        }
        dialect.envelopes.forEach(layer -> names.addAll(engineOf(layer).isPrefix() ? layer.names : List.of()));
        return names;
    }

    /** The engine of a dialect, which may be a format's or an envelope's. */
    FormatEngine engineOf(Dialect layer) {
        FormatSpec spec = catalogue.find(layer.format);
        return (spec != null ? spec : named(layer.format).spec).engine();
    }

    /** Whether the options leave it open that a file is JSON. */
    public boolean mayBeJson() {
        String given = parsing.logFormat;
        return given == null
                || (!given.equals(Parsing.LINES) && named(given).spec.engine() == FormatEngine.JSON);
    }

    @Override
    public List<String> detectable() {
        List<String> names = new ArrayList<>();
        for (FormatSpec spec : catalogue.ofUser) {
            names.addAll(spec.readsFiles() ? List.of(spec.name) : List.of());
        }
        names.addAll(catalogue.namesOfFormats());
        return names;
    }

    /** Null if the file is not of that format. A shape takes a file whose first records have one of its telling names. */
    @Nullable
    Dialect detect(String name, Source source, Head head) {
        LogFormat format = named(name);
        Dialect dialect = format.detect(source, head);
        return dialect == null
                        || format.spec.telling == null
                        || format.spec.names().isToldBy(dialect.names)
                ? dialect
                : null;
    }

    @Override
    public Map.@Nullable Entry<Integer, Dialect> detectInside(Source source, Head head) {
        List<String> names = detectable();
        for (int rank = 0; rank < names.size(); rank++) {
            Dialect dialect = named(names.get(rank)).needsHeader() ? null : detect(names.get(rank), source, head);
            if (dialect != null) {
                return Map.entry(rank, dialect);
            }
        }
        return null;
    }

    @Override
    public LogFormat lastResort() {
        return named(AppFormat.ANY);
    }

    /** For one thread. */
    public RecordScanner scanner(Dialect dialect) {
        if (dialect.isLines()) {
            return new RecordScanner(parsing, dialect, null, false, false);
        }
        if (dialect.isEnveloped()) {
            Layers layers = new Layers(dialect, this);
            return new RecordScanner(
                    parsing, dialect, layers.scanner(), false, layers.joinsLines() || dialect.framing.hasQuotedRows());
        }
        LogFormat format = named(dialect.format);
        boolean hasSeveralLines = format.hasTraces() || dialect.framing.hasQuotedRows();
        return new RecordScanner(
                parsing,
                dialect,
                HoldingScanner.around(format.scanner(dialect), format, this, 0),
                format.spec.origin != FormatSpec.Origin.BUILT_IN,
                hasSeveralLines);
    }

    /** What joins the lines of a dialect's records; null if each line is one. For one thread. */
    public @Nullable RecordJoiner joiner(Dialect dialect) {
        if (dialect.isEnveloped()) {
            return new Layers(dialect, this).joiner();
        }
        RecordStart start = dialect.isLines() ? null : named(dialect.format).recordStart(dialect.details);
        return start == null ? null : new ContinuedLines(start);
    }

    /** Makes what tells where a file may be cut, whichever of its dialects a query reads it in; null if after any line. */
    public static @Nullable Supplier<RecordJoiner> joinersOf(Source source, Reading reading) {
        Formats formats = new Formats(new Parsing.Builder().build(), reading);
        return formats.joinerOf(source) == null ? null : () -> requireNonNull(formats.joinerOf(source));
    }

    private @Nullable RecordJoiner joinerOf(Source source) {
        RecordJoiner all = null;
        for (String id : new LinkedHashSet<>(source.dialects)) {
            RecordJoiner joiner = joiner(Dialect.of(id));
            if (all instanceof ContinuedLines && joiner instanceof ContinuedLines) {
                all = ((ContinuedLines) all).and((ContinuedLines) joiner);
            } else if (all == null) {
                all = joiner;
            }
        }
        return all;
    }
}
