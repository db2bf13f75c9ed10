package logtally.core.toml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.Typos;
import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** A TOML table whose values are taken by type. A value of another type is refused with its line. */
public final class TomlSection {
    private static final int TEXT = 0;
    private static final int FLAG = 1;
    private static final int LIST = 2;
    private static final int TABLE = 3;

    /** As {@code nightly.toml, line 7}. */
    public final String place;

    /** Each is a String, a Boolean, a List of such values or a TomlSection. Numbers and dates are their text. */
    private final Map<String, Object> values = new LinkedHashMap<>();

    private final Map<String, String> places = new HashMap<>();

    public TomlSection(String place) {
        this.place = place;
    }

    void put(String key, Object value, String placeOfKey) {
        values.put(key, value);
        places.put(key, placeOfKey);
    }

    /** A copy in which the key has this text. */
    public TomlSection with(String key, String text) {
        TomlSection copy = without(key);
        copy.values.put(key, text);
        return copy;
    }

    /** A copy in which the key has this table. */
    public TomlSection with(String key, TomlSection table) {
        TomlSection copy = without(key);
        copy.values.put(key, table);
        return copy;
    }

    /** A copy whose messages name this place. */
    public TomlSection at(String newPlace) {
        TomlSection copy = new TomlSection(newPlace);
        copy.values.putAll(values);
        return copy;
    }

    /** A copy that lacks these keys. */
    public TomlSection without(String... keys) {
        TomlSection copy = new TomlSection(place);
        copy.values.putAll(values);
        copy.places.putAll(places);
        copy.values.keySet().removeAll(List.of(keys));
        return copy;
    }

    /** In the order of the file. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public boolean isTable(String key) {
        return values.get(key) instanceof TomlSection;
    }

    public String placeOf(String key) {
        return places.getOrDefault(key, place);
    }

    public Failure wrong(String key, String fault) {
        return Failure.usage(Printable.of(placeOf(key) + ": " + fault));
    }

    /** A refusal of the key's value, with the key's place before it. */
    public Failure wrong(String key, Failure refused) {
        return new Failure(refused.exitStatus(), Printable.of(placeOf(key) + ": " + refused.getMessage()), refused);
    }

    /** Refuses any other key, and offers the nearest of these. */
    public TomlSection allowOnly(List<String> known) {
        for (String key : values.keySet()) {
            if (!known.contains(key)) {
                String nearest = Typos.nearest(key, known);
                throw wrong(
                        key,
                        "unknown key '" + key + "'; "
                                + (nearest == null
                                        ? "the keys here are " + String.join(", ", known)
                                        : "did you mean '" + nearest + "'?"));
            }
        }
        return this;
    }

    private Object value(String key) {
        Object value = values.get(key);
        if (value == null) {
            throw wrong(key, "the key '" + key + "' is missing");
        }
        return value;
    }

    public TomlSection table(String key) {
        if (!isTable(key)) {
            throw wrong(key, "'" + key + "' must be a table, with its name in [brackets]");
        }
        return (TomlSection) value(key);
    }

    /** Each item as a table, in which a text stands for {@code textKey = text}. None if the key is absent. */
    public List<TomlSection> tables(String key, String textKey) {
        List<TomlSection> tables = new ArrayList<>();
        for (Object item : has(key) ? items(value(key)) : List.of()) {
            tables.add(
                    item instanceof TomlSection
                            ? (TomlSection) item
                            : new TomlSection(placeOf(key)).with(textKey, text(key, item)));
        }
        return tables;
    }

    /** False if the key is absent. */
    public boolean flag(String key) {
        return flag(key, false);
    }

    public boolean flag(String key, boolean otherwise) {
        if (has(key) && !(value(key) instanceof Boolean)) {
            throw wrong(key, "'" + key + "' takes true or false");
        }
        return has(key) ? (Boolean) value(key) : otherwise;
    }

    /** A string, a number or a date. */
    public String text(String key) {
        return text(key, value(key));
    }

    public @Nullable String optionalText(String key) {
        return has(key) ? text(key) : null;
    }

    /** One of these words; the first if the key is absent. */
    public String choice(String key, List<String> words) {
        String word = has(key) ? text(key) : words.get(0);
        if (!words.contains(word)) {
            throw wrong(key, "'" + key + "' takes one of " + String.join(", ", words) + ", not '" + word + "'");
        }
        return word;
    }

    private String text(String key, Object value) {
        if (!(value instanceof String)) {
            String kind =
                    value instanceof List ? "a list" : value instanceof TomlSection ? "a table" : value.toString();
            throw wrong(key, "'" + key + "' takes text or a number here, not " + kind);
        }
        return (String) value;
    }

    /** One value stands for a list of one, and an absent key for an empty list. */
    public List<String> texts(String key) {
        return has(key) ? texts(key, value(key)) : List.of();
    }

    private List<String> texts(String key, Object value) {
        List<String> texts = new ArrayList<>();
        for (Object item : items(value)) {
            texts.add(text(key, item));
        }
        return texts;
    }

    /** One pair stands for a list of one. */
    public List<List<String>> pairs(String key) {
        List<?> items = items(value(key));
        List<List<String>> pairs = new ArrayList<>();
        for (Object item : items.isEmpty() || items.get(0) instanceof List ? items : List.of(value(key))) {
            List<String> pair = texts(key, item);
            if (pair.size() != 2) {
                throw wrong(key, "'" + key + "' takes pairs, as in [['\\d+', 'N'], ['/$', '']]");
            }
            pairs.add(pair);
        }
        return pairs;
    }

    private static List<?> items(Object value) {
        return value instanceof List ? (List<?>) value : List.of(value);
    }

    /** The same table with the keys of inner tables joined by dots, so that a dotted name may have quotes or none. */
    public TomlSection flattened() {
        TomlSection flat = new TomlSection(place);
        for (String key : keys()) {
            if (isTable(key)) {
                TomlSection inner = table(key).flattened();
                inner.values.forEach(
                        (innerKey, value) -> flat.put(key + "." + innerKey, value, inner.placeOf(innerKey)));
            } else {
                flat.put(key, value(key) instanceof Boolean ? value(key).toString() : text(key), placeOf(key));
            }
        }
        return flat;
    }

    /** {@code NAME=VALUE} for each entry of the {@link #flattened} table. */
    public List<String> assignments() {
        List<String> assignments = new ArrayList<>();
        flattened().values.forEach((key, value) -> assignments.add(key + "=" + value));
        return assignments;
    }

    /** The values without their places, so that two files which differ only in layout and comments give the same bytes. */
    public Wire.Writer write(Wire.Writer out) {
        out.number(values.size());
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            write(entry.getValue(), out.text(entry.getKey()));
        }
        return out;
    }

    private static void write(Object value, Wire.Writer out) {
        if (value instanceof TomlSection) {
            ((TomlSection) value).write(out.number(TABLE));
        } else if (value instanceof List) {
            out.number(LIST).list((List<?>) value, TomlSection::write);
        } else if (value instanceof Boolean) {
            out.number(FLAG).flag((Boolean) value);
        } else {
            out.number(TEXT).text((String) value);
        }
    }

    public static TomlSection read(String place, Wire.Reader in) {
        TomlSection table = new TomlSection(place);
        for (int left = in.integer(); left > 0; left--) {
            table.values.put(in.text(), readValue(place, in));
        }
        return table;
    }

    private static Object readValue(String place, Wire.Reader in) {
        int kind = in.integer();
        if (kind == LIST) {
            List<Object> items = new ArrayList<>();
            for (int left = in.integer(); left > 0; left--) {
                items.add(readValue(place, in));
            }
            return items;
        }
        return kind == TABLE ? read(place, in) : kind == FLAG ? (Object) in.flag() : in.text();
    }
}
