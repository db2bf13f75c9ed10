package logtally.parse.access;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.field.CommonNames;
import logtally.parse.field.SumField;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Values;
import logtally.parse.time.NamedTime;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Scans any format that is a {@link SlotLayout}: the named ones, and those pasted from a server's config. */
class AccessScanner extends TextScanner {
    private static final int MICROSECOND_PLACES = 6;

    private final AccessLineSplitter splitter;
    private final List<Field> numbered = new ArrayList<>();
    /** The format's own fields, in the line's order. */
    private final Map<String, Field> own = new LinkedHashMap<>();

    private final TimePieces timePieces = new TimePieces();
    private final Map<String, Field> asked = new HashMap<>();
    private final CommonNames common = new CommonNames(own);
    private @Nullable List<String> names;

    AccessScanner(Parsing parsing, String details, SlotLayout layout) {
        super(parsing, details);
        splitter = new AccessLineSplitter(layout);
        for (int slot = 0; slot < layout.slots.length; slot++) {
            List<Variable> variables = layout.slots[slot].variables;
            for (int part = 0; part < variables.size(); part++) {
                add(variables.get(part), SlotField.of(splitter, layout, slot, part));
            }
        }
    }

    private void add(Variable variable, Field field) {
        String name = variable.name;
        for (int copy = 2; own.containsKey(name); copy++) {
            name = variable.name + "_" + copy;
        }
        own.put(name, field);
        numbered.add(field);
        if (variable.timePattern != null) {
            timePieces.add(field, variable.timePattern);
        }
    }

    /** Adds a field that the format works out from its others. */
    final void define(String name, Field field) {
        own.put(name, field);
        asked.remove(name);
    }

    /** For a name that the format is known to have. */
    final Field get(String name) {
        return requireNonNull(field(name));
    }

    @Override
    protected List<String> names() {
        if (names == null) {
            names = common.after(own.keySet());
        }
        return names;
    }

    @Override
    public final @Nullable Field field(String name) {
        int index = Values.indexNumbered(name);
        if (index >= 0) {
            return index < numbered.size() ? numbered.get(index) : null;
        }
        if (!asked.containsKey(name)) {
            asked.put(name, common.field(name));
        }
        return asked.get(name);
    }

    @Override
    protected String timeDetails(Source source, Head head) {
        Field field = field(NamedTime.namesInData(parsing).get(0));
        if (field == null && parsing.timeField == null) {
            throw Template.refusal("the format has no time; name the field that holds one with --time-field");
        }
        return field != null && timePieces.include(field) ? "" : super.timeDetails(source, head);
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        Field field = fieldByName.apply(timeName());
        if (field.equals(own.get("time_us"))) {
            return Times.of(parsing, new SumField(MICROSECOND_PLACES, field), Times.Style.LOCAL, details);
        }
        return parsing.timeFormat == null && timePieces.include(field)
                ? timePieces.timeFrom(field, parsing)
                : super.time(fieldByName);
    }

    @Override
    public final boolean scan(byte[] bytes, int from, int to) {
        return splitter.split(bytes, from, to);
    }

    final int failedAt() {
        return splitter.failedAt();
    }

    @Override
    public final String fault() {
        return splitter.fault();
    }
}
