package logtally.parse.names;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.toml.TomlSection;
import logtally.parse.field.JoinedField;
import logtally.parse.field.SumField;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import logtally.parse.time.Interval;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** One way to get a name's value from a record's own fields, such as <code>{ field = "took", unit = "ms" }</code>. */
final class NameSource {
    static final String FIELD = "field";

    private static final List<String> KEYS = List.of(
            FIELD, "query", "marked-query", "clock", "zone", "without", "sum", "from", "to", "unit", "as", "value");

    /** Each is a thousandth of the one before. */
    private static final List<String> UNITS = List.of("s", "ms", "us", "ns");

    private static final int PLACES_PER_UNIT = 3;
    private static final List<Conversion> WHOLE =
            List.of(Conversion.REQUEST_URL, Conversion.SECONDS, Conversion.TIME_TAKEN, Conversion.ENCODED_AGENT);

    /** The fields that a record must have. */
    final List<String> needs;

    private final TomlSection table;
    private final int unitPlaces;
    private final List<Conversion> conversions = new ArrayList<>();

    NameSource(TomlSection table) {
        this.table = table.allowOnly(KEYS);
        int kinds = (table.has(FIELD) ? 1 : 0)
                + (table.has("sum") ? 1 : 0)
                + (table.has("from") || table.has("to") ? 1 : 0);
        if (kinds != 1 || (table.has("sum") && table.texts("sum").isEmpty())) {
            throw table.wrong(
                    FIELD,
                    "a name comes from one 'field', from a 'sum' of fields, or from the time between 'from' and 'to'");
        }
        needs = table.has(FIELD)
                ? List.of(table.text(FIELD))
                : table.has("sum") ? table.texts("sum") : List.of(table.text("from"), table.text("to"));
        unitPlaces = PLACES_PER_UNIT * UNITS.indexOf(table.choice("unit", UNITS));
        for (String word : table.texts("as")) {
            conversions.add(Conversion.named(word, table));
        }
    }

    /** Whether a later source may serve in a record where this one's fields have no value. */
    boolean givesWay() {
        return table.has("sum");
    }

    /** The field of which nothing is lost: it is taken as it is, in another unit, or as the parts of a request. */
    @Nullable
    String wholeField() {
        boolean isWhole = conversions.isEmpty() || (conversions.size() == 1 && WHOLE.contains(conversions.get(0)));
        return isWhole && table.has(FIELD) && !table.has("value") ? needs.get(0) : null;
    }

    /** Whether the value is a path that was decoded, in which a question mark starts no query. */
    boolean isDecodedPath() {
        return conversions.contains(Conversion.DECODED_PATH);
    }

    /** {@code needed} are the record's fields for {@link #needs}. */
    Field valueIn(OwnFields record, Field[] needed) {
        Field field = combined(record, needed);
        Field zone = beside("zone", record);
        field = zone == null ? field : new JoinedField(field, ' ', zone);
        field = table.has("without") ? new Without(field, table.text("without")) : field;
        for (Conversion conversion : conversions) {
            field = conversion.of(field);
        }
        return unitPlaces == 0 ? field : new SumField(unitPlaces, field);
    }

    private Field combined(OwnFields record, Field[] needed) {
        if (table.has("value")) {
            Field constant = new Field();
            constant.value.set(Span.of(table.text("value")));
            return constant;
        }
        if (!table.has(FIELD)) {
            return table.has("sum") ? new WholeSum(needed) : new Interval(needed[0], needed[1]);
        }
        Field query = beside("query", record);
        Field marked = beside("marked-query", record);
        query = marked != null ? Conversion.UNMARKED_QUERY.of(marked) : query;
        Field clock = beside("clock", record);
        if (query != null) {
            return new JoinedField(needed[0], '?', new MissingQuery(needed[0], query));
        }
        return clock == null ? needed[0] : new JoinedField(needed[0], ' ', new MissingClock(needed[0], clock));
    }

    /** The first of the key's fields that the format can have. */
    private @Nullable Field beside(String key, OwnFields record) {
        for (String name : table.texts(key)) {
            Field field = record.sourceField(name);
            if (field != null) {
                return field;
            }
        }
        return null;
    }

    /** A value less every match of a pattern. */
    private static final class Without extends Field {
        private final Field written;
        private final String pattern;
        private final ByteBuilder kept = new ByteBuilder();
        /** Made when first needed, since few records are of a format that needs one. */
        private @Nullable ByteMatcher matcher;

        Without(Field written, String pattern) {
            this.written = written;
            this.pattern = pattern;
        }

        @Override
        public Span text() {
            matcher = matcher != null ? matcher : BytePattern.compile(pattern).matcher();
            Span text = written.text();
            int at = text.from;
            kept.clear();
            while (at < text.to && matcher.find(text.bytes, text.from, text.to, at) && matcher.end(0) > at) {
                kept.append(text.bytes, at, matcher.start(0));
                at = matcher.end(0);
            }
            return at == text.from ? text : kept.append(text.bytes, at, text.to).into(value);
        }
    }

    /** Refuses a source that the format has no field for. */
    void check(OwnFields record) {
        for (String name : needs) {
            if (record.ownField(name) == null) {
                throw table.wrong(FIELD, "the format has no field '" + name + "'");
            }
        }
    }

    /** No value if a term has none, since the other terms would make a request that timed out look fast. */
    private static final class WholeSum extends Field {
        private final Field[] terms;
        private final Field sum;

        WholeSum(Field[] terms) {
            this.terms = terms;
            sum = new SumField(0, terms);
        }

        @Override
        public Span text() {
            for (Field term : terms) {
                if (!hasValue(term.text())) {
                    return value;
                }
            }
            return sum.text();
        }
    }

    /** A query, unless it is empty or the path has it already. */
    private static final class MissingQuery extends Field {
        private final Field path;
        private final Field query;

        MissingQuery(Field path, Field query) {
            this.path = path;
            this.query = query;
        }

        @Override
        public Span text() {
            Span start = path.text();
            Span text = query.text();
            return hasValue(text) && Values.find(start.bytes, start.from, start.to, '?') == start.to ? text : value;
        }
    }

    /** A time of day, unless the field holds something else or the date has its own, as an epoch does. */
    private static final class MissingClock extends Field {
        private final Field date;
        private final Field clock;

        MissingClock(Field date, Field clock) {
            this.date = date;
            this.clock = clock;
        }

        @Override
        public Span text() {
            Span day = date.text();
            boolean lacksClock = hasValue(day)
                    && Values.find(day.bytes, day.from, day.to, ':') == day.to
                    && Values.skipDigits(day.bytes, day.from, day.to) - day.from <= "20250310".length();
            return lacksClock && MappedTime.isClock(Values.trim(value.set(clock.text()))) ? value : value.setNone();
        }
    }
}
