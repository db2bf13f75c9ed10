package logtally.parse.logfmt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.field.CommonNames;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;
import logtally.parse.time.NamedTime;
import org.jspecify.annotations.Nullable;

/** Lines of named values. Keeps the values that were asked for; of a name that a line repeats, the last counts. */
abstract class PairScanner extends TextScanner {
    final PairCursor pairs;
    final Span line = Span.of("");
    private final Map<String, Asked> byName = new HashMap<>();
    private final Map<String, Field> withStandIns = new HashMap<>();
    private Asked[] asked = {};

    PairScanner(Parsing parsing, String details, PairCursor pairs) {
        super(parsing, details);
        this.pairs = pairs;
    }

    /** The field that gives a common name in lines that have no pair of that name; null if there is none. */
    abstract @Nullable Field standIn(String name);

    @Override
    public final Field field(String name) {
        Field field = withStandIns.get(name);
        if (field == null) {
            Field standIn = standIn(name);
            field = standIn == null ? pair(name) : new WithStandIn(pair(name), standIn);
            withStandIns.put(name, field);
        }
        return field;
    }

    /** The value of the pair of that name. */
    final Asked pair(String name) {
        Asked field = byName.get(name);
        if (field == null) {
            field = new Asked(name);
            byName.put(name, field);
            asked = Arrays.copyOf(asked, asked.length + 1);
            asked[asked.length - 1] = field;
        }
        return field;
    }

    @Override
    public boolean holds(Field field) {
        if (field instanceof WithStandIn) {
            return ((WithStandIn) field).own.held || !field.text().isNone();
        }
        return field instanceof Asked && ((Asked) field).held;
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        return new NamedTime(parsing, fieldByName, details);
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        line.set(bytes, from, to);
        for (Asked field : asked) {
            field.clear();
        }
        pairs.start(bytes, from, to);
        while (pairs.next()) {
            for (Asked field : asked) {
                if (field.isNamed(pairs)) {
                    field.take(pairs);
                }
            }
        }
        return !pairs.broken && pairs.pairs > 0;
    }

    @Override
    protected List<String> names() {
        return new ArrayList<>(all().keySet());
    }

    @Override
    public Map<String, String> describe(byte[] bytes, int from, int to) {
        return scan(bytes, from, to) ? all() : Map.of();
    }

    private Map<String, String> all() {
        Map<String, String> texts = new LinkedHashMap<>();
        Asked any = new Asked("");
        pairs.start(line.bytes, line.from, line.to);
        while (pairs.next()) {
            any.take(pairs);
            Span text = any.text();
            texts.put(pairs.name.toString(), Printable.decode(text.bytes, text.from, text.to));
        }
        addStandIns(texts);
        return texts;
    }

    private void addStandIns(Map<String, String> texts) {
        Map<String, Field> common = new LinkedHashMap<>();
        for (String name : CommonNames.ALL) {
            if (!texts.containsKey(name) && standIn(name) != null) {
                common.put(name, field(name));
            }
        }
        scan(line.bytes, line.from, line.to); // For the pairs that were first asked for just now.
        for (Map.Entry<String, Field> entry : common.entrySet()) {
            Span text = entry.getValue().text();
            if (!text.isNone()) {
                texts.put(entry.getKey(), Printable.decode(text.bytes, text.from, text.to));
            }
        }
    }

    private static final class WithStandIn extends Field {
        final Asked own;
        private final Field standIn;

        WithStandIn(Asked own, Field standIn) {
            this.own = own;
            this.standIn = standIn;
        }

        @Override
        public Span text() {
            return own.held ? own.text() : standIn.text();
        }

        @Override
        public Field withoutStandIns() {
            return own;
        }
    }

    static final class Asked extends Field {
        private final Span name;
        /** Which pair it is, from 1, if it is asked for by number. */
        private final int place;

        private final Escapes escapes = Escapes.ofText();
        boolean held;
        private boolean encoded;

        Asked(String name) {
            this.name = Span.of(name);
            place = Values.indexNumbered(name) + 1;
        }

        boolean isNamed(PairCursor pair) {
            return place > 0
                    ? place == pair.pairs
                    : name.length() == pair.name.length() && name.contentEquals(pair.name);
        }

        void clear() {
            held = false;
            encoded = false;
            missing = place > 0;
            value.setNone();
        }

        void take(PairCursor pair) {
            held = true;
            encoded = pair.quoted;
            missing = false;
            Values.set(value, pair.name.bytes, pair.valueFrom, pair.valueTo);
            if (pair.isNull(value)) {
                value.setNone();
            }
        }

        @Override
        public Span text() {
            if (encoded) {
                encoded = false;
                escapes.decode(value);
            }
            return value;
        }
    }
}
