package logtally.parse.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.field.FirstHeld;
import logtally.parse.names.NameMapper;
import logtally.parse.names.NameTable;
import logtally.parse.names.OwnFields;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** A scanner whose engine cuts a record into the format's own fields. This class adds the format's names, and its time. */
public abstract class FormatScanner implements LineScanner, OwnFields {
    /** An engine changes this whenever a record may hold other fields than the one before. */
    protected int layout;

    /** At the start of a text to skip, it stands for a line's first word. */
    private static final byte ANY_WORD = '*';

    /** As the {@code field} of an {@code [envelope]}, it means the whole record. */
    private static final String WHOLE_RECORD = "*";

    private final LogFormat format;
    private final byte[][] skipped;
    private @Nullable NameMapper mapper;
    private Map<String, Field> keptNames = Map.of();
    /** The {@link #layout} of the record whose names were listed last. */
    private @Nullable Integer namedLayout;

    /** The current record. Set by an engine that has stack traces, or that needs it itself. */
    protected final Field record = new Field();

    private final Map<String, Field> traceFields = new LinkedHashMap<>();

    protected FormatScanner(LogFormat format) {
        this.format = format;
        if (format.hasTraces()) {
            traceFields.put("exception", StackTrace.exception(record, /* opensWithLogLine= */ true));
            traceFields.put("root_cause", StackTrace.rootCause(record, /* opensWithLogLine= */ true));
        }
        skipped = new byte[format.spec.skip.size()][];
        for (int index = 0; index < skipped.length; index++) {
            skipped[index] = format.spec.skip.get(index).getBytes(UTF_8);
        }
    }

    /** The names of the record that was scanned last. With {@link #hasFixedNames}, those of all records. */
    public abstract Collection<String> ownNames();

    /** What follows the last field of a server's line, or an application's message with all its lines. */
    protected Field rest() {
        return new Field();
    }

    /** The field in which, as that format's {@code [envelope]} says, another record lies. */
    public final Field holder(FormatSpec envelope) {
        Field holder = null;
        List<String> names = requireNonNull(envelope.envelope).fields;
        for (String name : names) {
            Field field = name.equals(WHOLE_RECORD) && format.hasTraces()
                    ? record
                    : envelope.names().names().contains(name) ? field(name) : ownField(name);
            holder = holder == null ? field : field == null ? holder : new FirstHeld(holder, field);
        }
        if (holder == null && !names.isEmpty()) {
            throw envelope.table.wrong("envelope", "the format has no field '" + names.get(0) + "'");
        }
        return holder != null ? holder : rest();
    }

    /** Gives it the common names that only this file's spellings show. Called before any field is asked for. */
    final void addNames(NameTable table) {
        mapper().add(table);
    }

    /** The time of a record that has no field for it. Null if it then has none. */
    protected @Nullable LineTime timeWithoutField(TimeRules rules) {
        return null;
    }

    /** For a format with a {@code record-start}: notes the record, whose stack trace may be asked for. */
    protected final int endOfFirstLine(byte[] bytes, int from, int to) {
        record.value.set(bytes, from, to);
        return Lines.endOfFirst(bytes, from, to);
    }

    /** Made when first needed, since detection asks most scanners for no name. */
    private NameMapper mapper() {
        if (mapper == null) {
            mapper = new NameMapper(format.nameTables(), this);
        }
        return mapper;
    }

    @Override
    public @Nullable Field field(String name) {
        Field field = mapper().field(name);
        return field != null ? field : traceFields.get(name);
    }

    @Override
    public final int layout() {
        return layout;
    }

    @Override
    public final LineTime time(TimeRules rules) {
        LineTime time = timeOrNull(rules);
        return time != null ? time : Times.of(rules, new Field());
    }

    /** False if no record can have a time, unless a field is chosen for it. */
    public final boolean canHaveTime() {
        return timeOrNull(TimeRules.PLAIN) != null;
    }

    private @Nullable LineTime timeOrNull(TimeRules rules) {
        TimeRules own = withOwn(rules);
        LineTime time = mapper().time(own);
        return time != null ? time : timeWithoutField(own);
    }

    @Override
    public final LineTime timeIn(Field field, TimeRules rules) {
        return readTime(field, withOwn(rules).withPattern(rules.pattern));
    }

    /** Adds the format's spelling and zone. A shape's are left out, since they hold only for the fields that it maps. */
    @Override
    public TimeRules withOwn(TimeRules rules) {
        return format.spec.telling == null ? rules.forFormat(format.spec.timeFormat, format.spec.zone) : rules;
    }

    @Override
    public boolean hasHeaders() {
        return skipped.length > 0 && format.spec.recordStart == null;
    }

    /** A header is one line, so a record of several that is to be skipped passes for blank. */
    @Override
    public boolean isBlank(byte[] bytes, int from, int to) {
        return Lines.isBlank(bytes, from, to) || (format.spec.recordStart != null && isHeader(bytes, from, to, 0));
    }

    @Override
    public boolean isHeader(byte[] bytes, int from, int to, long offset) {
        for (byte[] start : skipped) {
            boolean skips = start[0] == ANY_WORD
                    ? Values.startsWith(
                            bytes, Values.find(bytes, from, to, ' '), to, Arrays.copyOfRange(start, 1, start.length))
                    : bytes[from] == start[0] && Values.startsWith(bytes, from, to, start);
            if (skips) {
                return true;
            }
        }
        return false;
    }

    /** Takes the current row if it is a header. */
    public final boolean readsHeader(HeadRows rows) {
        boolean header = isHeader(rows.bytes, rows.from(), rows.to(), rows.offset());
        if (header) {
            readHeader(rows.bytes, rows.from(), rows.to());
        }
        return header;
    }

    /** Moves to the next of the telling rows that is a header, or a record that fits. */
    final boolean scanNext(HeadRows rows) {
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (readsHeader(rows) || scan(rows.bytes, rows.from(), rows.to())) {
                return true;
            }
        }
        return false;
    }

    final void narrowTo(Collection<String> ownNames) {
        mapper().narrowTo(ownNames);
    }

    /** The names that the format maps and can have. Asking for them makes the scanner keep their fields. */
    final Map<String, Field> mappedFields() {
        Map<String, Field> fields = new LinkedHashMap<>();
        Set<String> names = mapper().names();
        names.addAll(traceFields.keySet());
        for (String name : names) {
            Field field = field(name);
            if (field != null) {
                fields.put(name, field);
            }
        }
        return fields;
    }

    @Override
    public void keepNames() {
        keptNames = mappedFields();
    }

    @Override
    public final void listNames(Set<String> into) {
        if (namedLayout != null && namedLayout == layout) {
            return;
        }
        namedLayout = layout;
        Set<String> own = new LinkedHashSet<>(heldNames());
        keptNames.forEach((name, field) -> {
            if (hasFixedNames() || field.isHeld()) {
                into.add(name);
                own.remove(mapper().renamedAs(name, hasFixedNames()));
            }
        });
        into.addAll(own);
    }

    /** The names of the current record's single values and lists. */
    protected Collection<String> heldNames() {
        return ownNames();
    }

    /** The fields of a record that has just been scanned, as it has them. */
    public Map<String, String> ownValues() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String name : ownNames()) {
            Field field = ownField(name);
            if (field != null && field.isHeld()) {
                texts.put(name, textOf(field));
            }
        }
        return texts;
    }

    protected static String textOf(Field field) {
        Span text = field.text();
        return Printable.decode(text.bytes, text.from, text.to);
    }

    @Override
    public final Map<String, String> describe(byte[] bytes, int from, int to) {
        Map<String, Field> mapped = mappedFields();
        if (hasFixedNames()) {
            ownNames().forEach(this::ownField);
        }
        Map<String, String> texts = new LinkedHashMap<>();
        if (!scan(bytes, from, to)) {
            return texts;
        }
        Map<String, String> ofMapped = new LinkedHashMap<>();
        mapped.forEach((name, field) -> {
            if (field.isHeld()) {
                ofMapped.put(name, textOf(field));
            }
        });
        ownValues()
                .forEach((name, text) ->
                        texts.put(text.equals(ofMapped.getOrDefault(name, text)) ? name : NameMapper.RAW + name, text));
        ofMapped.forEach(texts::putIfAbsent);
        return texts;
    }
}
