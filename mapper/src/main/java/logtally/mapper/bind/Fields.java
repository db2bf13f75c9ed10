package logtally.mapper.bind;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.core.query.Condition;
import logtally.core.query.Let;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.mapper.column.CoalescedColumn;
import logtally.mapper.column.DerivedColumn;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.PatternMatches;
import logtally.mapper.column.RecordParser;
import logtally.mapper.column.SecondsColumn;
import logtally.mapper.column.SummedColumn;
import logtally.mapper.derived.Derivation;
import logtally.mapper.derived.DerivedFields;
import logtally.mapper.derived.PartitionStamp;
import logtally.mapper.derived.PathPart;
import logtally.mapper.expression.ColumnSource;
import logtally.mapper.expression.ConditionFilter;
import logtally.mapper.expression.LetBinder;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.detect.Formats;
import logtally.parse.detect.RecordScanner;
import logtally.parse.names.NameMapper;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one dialect by name, for one thread. A name means its alias, its {@code --let} or a group of {@code --extract}, else the
 * field in the data, else a lookup column or a derived field. Every column is asked for before the first {@link #begin}.
 */
public final class Fields implements ColumnSource {

    public final RecordParser parser;

    private final Parsing parsing;
    private final Formats formats;
    public final Dialect dialect;
    private final Names names;
    private final RecordScanner scanner;
    private final Map<String, FieldColumn> columns = new HashMap<>();
    private final Map<String, FieldColumn> lastStatuses = new HashMap<>();
    /** What {@link #bind} gave, so that all that is worked out from a name shares its column. */
    private final Map<String, FieldColumn> bound = new HashMap<>();

    private final Map<Extraction, PatternMatches> matches = new HashMap<>();
    private final List<PathPart> pathParts = new ArrayList<>();
    private final List<PartitionStamp> partitionStamps = new ArrayList<>();
    private final Function<Condition, ConditionFilter> filters;
    private int namesMetAgain;

    /** Takes what the user should know of the rows that an expression works out. Each query sets its own. */
    public Notices notices = new Notices();

    public Fields(QueryGroup group, Formats formats, Dialect dialect, Function<SideFile, Path> sideFiles, Batch batch) {
        parsing = group.parsing;
        this.formats = formats;
        this.dialect = dialect;
        names = new Names(group, sideFiles);
        scanner = formats.scanner(dialect);
        parser = new RecordParser(batch, scanner);
        filters = condition -> new ConditionFilter(condition, group.listFiles(), sideFiles);
    }

    /** The same object each time. If this dialect cannot give the field, it never has a value. */
    @Override
    public FieldColumn column(String name) {
        FieldColumn column = columns.get(name);
        if (column == null) {
            column = newColumn(name, new HashSet<>());
            columns.put(name, column);
        }
        return column;
    }

    private FieldColumn newColumn(String name, Set<String> underWay) {
        FieldColumn column = bind(name, underWay);
        column = column != null ? column : parser.columnOf(new NoField(), !scanner.isWord(name));
        boolean isAmount = UpstreamLists.isAmount(name) || UpstreamLists.isAmount(names.target(name));
        return isAmount ? new SummedColumn(column) : column;
    }

    @Override
    public FieldColumn comparedColumn(String name) {
        boolean isStatus = UpstreamLists.isStatus(name) || UpstreamLists.isStatus(names.target(name));
        return isStatus ? lastStatuses.computeIfAbsent(name, unused -> UpstreamLists.last(column(name))) : column(name);
    }

    /** As {@link #comparedColumn}, for the values of a field that has no alias. */
    public static FieldColumn compared(String name, FieldColumn values) {
        return UpstreamLists.isStatus(name) ? UpstreamLists.last(values) : values;
    }

    /** Whether the records are syslog's, with or without something around them or inside them. */
    public boolean isOfSyslog() {
        boolean found = dialect.format.equals(FormatEngine.SYSLOG.toString());
        for (Dialect envelope : dialect.envelopes) {
            found |= envelope.format.equals(FormatEngine.SYSLOG.toString());
        }
        return found;
    }

    /** Has the parser read each record's time. */
    public void readTimes() {
        parser.readTimes(this::time);
    }

    /**
     * The reader of the records' times. The only derived field that can be {@code --time-field} is a partition
     * directory's: {@code day} cannot mean the day that is derived from the time itself.
     */
    private LineTime time() {
        String name = names.target(Objects.requireNonNullElse(parsing.timeField, "time"));
        if (!DerivedFields.isDirectory(name)) {
            return scanner.time();
        }
        PartitionStamp stamp =
                new PartitionStamp(name, Objects.requireNonNullElse(scanner.field(name), new Field()), parsing);
        partitionStamps.add(stamp);
        return scanner.timeIn(stamp);
    }

    /** Called before the batches of each block. */
    public void begin(Source source, Block block) {
        parser.begin(source, block);
        for (int index = 0; index < pathParts.size(); index++) {
            pathParts.get(index).begin(source);
        }
        for (int index = 0; index < partitionStamps.size(); index++) {
            partitionStamps.get(index).begin(source);
        }
    }

    /** The aliases, lookup columns and derived fields that this dialect may be able to give. */
    public List<String> derivedNames() {
        RecordScanner spare = formats.scanner(dialect); // Asking for a field makes a scanner keep it.
        List<String> given = new ArrayList<>();
        for (String name : names.added()) {
            if (names.needsNoName(name) || names.mayBeIn(spare, name)) {
                given.add(name);
            }
        }
        return given;
    }

    /** The names in the data of which any one would serve for this one, or which it is worked out from. */
    public Set<String> sourcesOf(String name) {
        return names.inData(name);
    }

    /** A name that is met again on the way, as {@code path} with {@code --alias path=route}, means the data's own. */
    private @Nullable FieldColumn bind(String name, Set<String> underWay) {
        if (bound.containsKey(name)) {
            return bound.get(name);
        }
        if (!underWay.add(name)) {
            namesMetAgain++;
            return inData(name);
        }
        int metBefore = namesMetAgain;
        Let let = parsing.lets.get(name);
        FieldColumn column = let != null
                ? computed(let, underWay)
                : names.aliasOf(name) != null ? aliased(name, underWay) : extracted(name, underWay);
        column = column != null ? column : inDataOrDerived(name, underWay);
        underWay.remove(name);
        if (column != null && namesMetAgain == metBefore) { // Otherwise it depends on the way by which it was reached.
            bound.put(name, column);
        }
        return column;
    }

    /**
     * A {@code --let}'s own name in its expression, as in {@code bytes=bytes/1000}, means the field that it replaces.
     */
    private FieldColumn computed(Let let, Set<String> underWay) {
        ColumnSource operands = new ColumnSource() {
            @Override
            public FieldColumn column(String name) {
                FieldColumn replaced = name.equals(let.name) ? inDataOrDerived(name, underWay) : null;
                return replaced != null ? replaced : newColumn(name, underWay);
            }

            @Override
            public FieldColumn comparedColumn(String name) {
                return compared(name, column(name));
            }
        };
        return new LetBinder(let, parser.batch, operands, filters, () -> notices).column();
    }

    /** A pair in a message, such as {@code file=a.txt}, serves only where the field of that name cannot be derived. */
    private @Nullable FieldColumn inDataOrDerived(String name, Set<String> underWay) {
        if (names.derivation(name) == null) {
            return inData(name);
        }
        FieldColumn column = columnOf(name, scanner.outerField(name));
        column = suffices(column) ? column : coalesce(column, derived(name, underWay));
        return suffices(column) || !scanner.holdsRecords() ? column : coalesce(column, inData(name));
    }

    /** From the first pattern that gives a value. Null also where the format has no field to extract it from. */
    private @Nullable FieldColumn extracted(String name, Set<String> underWay) {
        FieldColumn column = null;
        List<Extraction> extractions = names.extractionsOf(name);
        for (int index = extractions.size() - 1; index >= 0; index--) {
            Extraction extraction = extractions.get(index);
            PatternMatches found = matchesOf(extraction, underWay);
            if (column == null
                    && found != null
                    && !extraction.replacesItsField()
                    && mayBeOnlyInside(bind(extraction.field, underWay))) {
                column = inDataOrDerived(name, underWay);
            }
            column = found == null ? column : found.group(requireNonNull(extraction.groups.get(name)), column);
        }
        return column;
    }

    private @Nullable PatternMatches matchesOf(Extraction extraction, Set<String> underWay) {
        if (!matches.containsKey(extraction)) {
            FieldColumn source = extraction.replacesItsField()
                    ? inDataOrDerived(extraction.field, underWay)
                    : bind(extraction.field, underWay);
            if (source != null) {
                matches.put(extraction, new PatternMatches(source, extraction.pattern));
            }
        }
        return matches.get(extraction);
    }

    /** Whether a column needs no fallback. Ask before binding one, since the parser fills every bound column. */
    private static boolean suffices(@Nullable FieldColumn column) {
        return column != null && column.isAlwaysHeld();
    }

    private static @Nullable FieldColumn coalesce(@Nullable FieldColumn first, @Nullable FieldColumn second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        return new CoalescedColumn(first, second);
    }

    /** Null also where the format lacks the alias's field, so that a mixed run may use that format's own. */
    private @Nullable FieldColumn aliased(String name, Set<String> underWay) {
        String alias = names.aliasOf(name);
        FieldColumn target = alias == null ? null : bind(alias, underWay);
        // A numbered field is raw text, but a client has one spelling wherever it stands.
        boolean raw = Query.isNumber(names.target(name)) && !name.equals("client");
        FieldColumn column = target == null || raw ? target : withMeaning(name, target);
        if (column != null && name.equals("duration")) {
            column = SecondsColumn.of(names.target(name), column);
        }
        return mayBeOnlyInside(target) ? coalesce(column, inDataOrDerived(name, underWay)) : column;
    }

    /** Whether the field may be in an inner record, so that only each record can tell whether it has it. */
    private boolean mayBeOnlyInside(@Nullable FieldColumn column) {
        return column != null && !column.isAlwaysHeld() && scanner.holdsRecords();
    }

    /** An aliased common name means what it does in an access log, so that the two add up in a mixed run. */
    private static FieldColumn withMeaning(String name, FieldColumn column) {
        return NameMapper.hasMeaning(name)
                ? new DerivedColumn(column, field -> NameMapper.withMeaning(name, field, /* ofServer= */ false))
                        .keepingMissing()
                : column;
    }

    private @Nullable FieldColumn inData(String name) {
        return columnOf(name, scanner.field(name));
    }

    private @Nullable FieldColumn columnOf(String name, @Nullable Field found) {
        // The user's lookup column wins over a common name that logtally inferred, though not over the record's own
        // field.
        Field field = found != null && !found.isAlwaysHeld() && names.isLookedUp(name)
                ? scanner.outerField(NameMapper.RAW + name)
                : found;
        return field == null ? null : parser.columnOf(field, !scanner.isWord(name));
    }

    private @Nullable FieldColumn derived(String name, Set<String> underWay) {
        Derivation derivation = names.derivation(name);
        if (derivation == null) {
            return null;
        }
        if (derivation instanceof Derivation.OfTime) {
            readTimes();
            return ((Derivation.OfTime) derivation).create(parser);
        }
        if (derivation instanceof Derivation.OfPath) {
            PathPart part = ((Derivation.OfPath) derivation).create();
            pathParts.add(part);
            return parser.columnOf(new HeldWithValue(part), /* needsFormat= */ false);
        }
        FieldColumn source = null;
        for (String sourceName : derivation.sources()) {
            source = suffices(source) ? source : coalesce(source, bind(sourceName, underWay));
        }
        return source == null ? null : ((Derivation.OfField) derivation).create(source);
    }

    /** A field that the dialect cannot give. */
    private static final class NoField extends Field {
        @Override
        public boolean isHeld() {
            return false;
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }
    }

    /** A part of the input's path, which some inputs lack. */
    private static final class HeldWithValue extends Field {
        private final Field part;

        HeldWithValue(Field part) {
            this.part = part;
        }

        @Override
        public Span text() {
            return part.text();
        }

        @Override
        public boolean isHeld() {
            return !text().isNone();
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }
    }
}
