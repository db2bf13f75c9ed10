package logtally.parse.catalogue;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.Wire;
import logtally.core.bytes.Span;
import logtally.core.toml.TomlSection;
import logtally.parse.names.NameTable;
import org.jspecify.annotations.Nullable;

/** What one TOML file says of a log format. A key that is unknown, or that has a wrong value, is refused with its line. */
public final class FormatSpec {
    /** Where a format comes from. */
    public enum Origin {
        BUILT_IN,
        /** A file of the user's. */
        USER,
        /** The text of {@code --log-format}. */
        PASTED
    }

    public static final String PATTERN = "pattern";
    public static final String TEMPLATE = "template";
    public static final String RECORD_START = "record-start";
    public static final String TIME_FORMAT = "time-format";

    public static final String LEAD_IN = "lead-in";
    static final String NAME = "name";

    private static final List<String> KEYS = List.of(
            NAME,
            "about",
            "engine",
            PATTERN,
            TEMPLATE,
            "syntax",
            "escapes",
            "extra-fields",
            "telling",
            "under",
            "signs",
            "weak",
            "detect",
            "programs",
            "columns",
            "fewest-columns",
            "extra-quotes",
            "skip",
            RECORD_START,
            LEAD_IN,
            TIME_FORMAT,
            "zone",
            "names",
            "envelope",
            "exports",
            "samples");
    private static final int MAX_NAME = 50;

    public final Origin origin;
    public final String name;

    /** The first engine reads the format. The format's names hold for the records of every engine listed. */
    public final List<FormatEngine> engines = new ArrayList<>();

    /** A record is read by the first that it matches. */
    public final List<String> patterns;

    public final List<TemplateSpec> templates = new ArrayList<>();

    /**
     * Null unless this is a shape: a format that shares its engine with others, and is told by the names in a record. A
     * record is of it if it has any of these, or always if there are none.
     */
    public final @Nullable List<String> telling;

    /** The member of a JSON record under which the fields of the real record lie. */
    public final @Nullable String under;

    public final List<Sign> signs = new ArrayList<>();

    /** Whether so many lines fit it that an envelope around another format is likelier. */
    public final boolean weak;

    /** How the lines start that are no records: a header, or the server's own messages. */
    public final List<String> skip;

    /** Whether it is only found inside other records, and no file is of it. */
    public final boolean isHeld;
    /** Where an envelope names the program that wrote a message, those whose messages have this format. */
    public final List<String> programs;
    /** The names of a table that has no header. */
    public final List<String> columns;

    private final List<Span> programNames = new ArrayList<>();

    public final @Nullable String recordStart;
    /** A pattern for the lines that start a record and always go on in the next. */
    public final @Nullable String leadIn;

    public final @Nullable String timeFormat;
    public final @Nullable ZoneId zone;
    public final @Nullable EnvelopeSpec envelope;
    public final List<ExportSpec> exports = new ArrayList<>();

    /** The file, for its places in messages. */
    public final TomlSection table;

    private volatile @Nullable NameTable names;

    public FormatSpec(TomlSection table, Origin origin) {
        this.table = table.allowOnly(KEYS);
        this.origin = origin;
        name = table.text(NAME);
        patterns = table.texts(PATTERN);
        for (TomlSection template : table.tables(TEMPLATE, TemplateSpec.TEXT)) {
            templates.add(new TemplateSpec(template, table));
        }
        telling = table.has("telling") ? table.texts("telling") : null;
        for (String word : table.texts("engine")) {
            engines.add(FormatEngine.named(word, table));
        }
        if (engines.isEmpty()) {
            engines.add(
                    !patterns.isEmpty()
                            ? FormatEngine.PATTERN
                            : templates.isEmpty() ? FormatEngine.JSON : FormatEngine.TEMPLATE);
        }
        under = table.optionalText("under");
        for (TomlSection sign : table.tables("signs", Sign.TEXT)) {
            signs.add(new Sign(sign));
        }
        weak = table.flag("weak");
        skip = table.texts("skip");
        programs = table.texts("programs");
        for (String program : programs) {
            programNames.add(Span.of(program));
        }
        isHeld = !table.flag("detect", programs.isEmpty());
        columns = table.texts("columns");
        recordStart = table.optionalText(RECORD_START);
        leadIn = table.optionalText(LEAD_IN);
        timeFormat = table.optionalText(TIME_FORMAT);
        zone = table.has("zone") ? zoneIn(table) : null;
        envelope = table.has("envelope") ? new EnvelopeSpec(table.table("envelope")) : null;
        for (TomlSection export : table.tables("exports", ExportSpec.RECORDS)) {
            exports.add(ExportSpec.of(export));
        }
    }

    private static ZoneId zoneIn(TomlSection table) {
        try {
            return table.text("zone").equals("UTC") ? ZoneOffset.UTC : ZoneId.of(table.text("zone"));
        } catch (DateTimeException e) {
            throw new Failure(
                    2,
                    Printable.of(
                            table.placeOf("zone") + ": 'zone' takes one such as Europe/Berlin, UTC or +05:30, not '"
                                    + table.text("zone") + "'"),
                    e);
        }
    }

    public FormatEngine engine() {
        return engines.get(0);
    }

    /** False for a prefix, and for a table of names that holds for every record of its engines. No file is of those. */
    public boolean readsFiles() {
        return !engine().isPrefix() && !isHeld && (telling == null || !telling.isEmpty());
    }

    /** Whether detection looks for it around the lines of a file. Other formats that hold a record are read as any is. */
    public boolean isEnvelope() {
        return envelope != null && (envelope.holds.isEmpty() || (telling != null && !telling.isEmpty()));
    }

    public boolean isOfUser() {
        return origin == Origin.USER;
    }

    public boolean isOfProgram(Span name) {
        for (int index = 0; index < programNames.size(); index++) {
            if (programNames.get(index).contentEquals(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the line has one of the format's {@code signs}, or the format has none. */
    public boolean showsSign(byte[] bytes, int from, int to) {
        for (int index = 0; index < signs.size(); index++) {
            if (signs.get(index).isIn(bytes, from, to)) {
                return true;
            }
        }
        return signs.isEmpty();
    }

    /** How many of its {@link #columns} a table must have. */
    public int fewestColumns() {
        String given = table.optionalText("fewest-columns");
        if (given != null && !given.matches("[1-9][0-9]{0,4}")) {
            throw table.wrong("fewest-columns", "'fewest-columns' takes a number, not '" + given + "'");
        }
        return given == null ? columns.size() : Integer.parseInt(given);
    }

    /** Made when first needed, since detection passes over most formats. */
    public NameTable names() {
        NameTable known = names;
        if (known == null) {
            TomlSection written = table.has("names") ? table.table("names") : new TomlSection(table.place);
            known = telling == null
                    ? new NameTable(written, List.of(), null, null)
                    : new NameTable(written, telling, timeFormat, zone);
            names = known;
        }
        return known;
    }

    /** Empty for a compiled format, which keeps neither its description nor its samples. */
    public String about() {
        return Objects.requireNonNullElse(table.optionalText("about"), "");
    }

    public List<Sample> samples() {
        List<Sample> samples = new ArrayList<>();
        for (TomlSection sample : table.tables("samples", Sample.LINE)) {
            samples.add(new Sample(sample));
        }
        return samples;
    }

    /** All that decides how logs are read, in the form in which it travels with a plan. */
    public Wire.Writer compiled() {
        return table.without("about", "samples").write(new Wire.Writer());
    }

    /** Refuses a file whose keys make no sense together. */
    public FormatSpec checked() {
        if (!name.matches("[a-z][a-z0-9-]{0," + (MAX_NAME - 1) + "}")) {
            throw table.wrong(
                    NAME, "'name' takes up to " + MAX_NAME + " small letters, digits and dashes, not '" + name + "'");
        }
        boolean ofTemplates = engine() == FormatEngine.TEMPLATE
                || engine() == FormatEngine.LAYOUT
                || engine() == FormatEngine.VPC_FLOW;
        if (patterns.isEmpty() == (engine() == FormatEngine.PATTERN)
                || (ofTemplates == templates.isEmpty() && telling == null)) {
            throw table.wrong(
                    patterns.isEmpty() ? NAME : PATTERN,
                    "a format has one of 'pattern', 'template' and 'telling', and an 'engine' only if that goes with it");
        }
        if (origin == Origin.USER) {
            checkOfUser();
        }
        if (recordStart != null && engine() != FormatEngine.PATTERN && engine() != FormatEngine.TEMPLATE) {
            throw table.wrong(RECORD_START, "'record-start' goes with a 'pattern' or a server's 'template'");
        }
        if (leadIn != null && recordStart == null) {
            throw table.wrong(LEAD_IN, "'lead-in' goes with a 'record-start'");
        }
        if (!columns.isEmpty() && engine() != FormatEngine.CSV && engine() != FormatEngine.TSV) {
            throw table.wrong("columns", "'columns' goes with the engine csv or tsv");
        }
        fewestColumns();
        if (engine().isPrefix() && envelope == null) {
            throw table.wrong(
                    "engine", "the engine " + engine() + " only takes a prefix off a line, and needs an [envelope]");
        }
        names();
        samples();
        return this;
    }

    /** A format of the user's is tried first, so it must not take every file of its engine. */
    private void checkOfUser() {
        if (engine().hasNamesInFile()
                ? telling == null && readsFiles() && columns.isEmpty() && !isCopy()
                : telling != null && readsFiles()) {
            throw table.wrong(
                    telling != null ? "telling" : NAME,
                    "a format has one of 'pattern', 'template' and 'telling': the names that tell its JSON, pairs or columns from others");
        }
    }

    /** Whether it takes the place of the built-in format of its name. */
    public boolean isCopy() {
        return Catalogue.BUILT_IN.find(name) != null;
    }
}
