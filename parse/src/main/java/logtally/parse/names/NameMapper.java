package logtally.parse.names;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.parse.field.AddressPart;
import logtally.parse.field.ClientAddress;
import logtally.parse.field.FirstHeld;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/**
 * Says what each name means in the records of one scanner. A name that a table of the record's format maps wins over the
 * record's own field of that name, which {@code raw.NAME} gives.
 */
public final class NameMapper {
    public static final String RAW = "raw.";

    private static final Field[] NO_FIELDS = {};

    private final OwnFields record;
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<String, List<Candidate>> candidatesByName = new HashMap<>();

    /** The first that applies to a record decides. */
    private final List<NameTable> tables;

    public NameMapper(List<NameTable> tables, OwnFields record) {
        this.tables = new ArrayList<>(tables);
        this.record = record;
    }

    /** The table goes after all others. */
    public void add(NameTable table) {
        tables.add(table);
    }

    /** Drops the tables that no record with only these names can be of, so that nothing is made for them. */
    public void narrowTo(Collection<String> ownNames) {
        tables.removeIf(table -> !table.isToldBy(ownNames));
    }

    /** Every name that any of the tables maps. */
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        for (NameTable table : tables) {
            names.addAll(table.names());
        }
        return names;
    }

    /** The same object each time; null if the format cannot have it. */
    public @Nullable Field field(String name) {
        Field field = fields.get(name);
        if (field == null) {
            field = name.startsWith(RAW) ? asWritten(name) : mapped(name);
            if (field != null) {
                fields.put(name, field);
            }
        }
        return field;
    }

    /** The record's own field that the name gives all of, and so stands for; or null. Takes a name that has been asked for. */
    public @Nullable String renamedAs(String name, boolean isFixed) {
        for (Candidate candidate : candidatesByName.getOrDefault(name, List.of())) {
            if (isFixed || candidate.applies()) {
                return candidate.renamed;
            }
        }
        return null;
    }

    /** A record may have a field that is itself called {@code raw.NAME}. */
    private @Nullable Field asWritten(String name) {
        Field whole = record.ownField(name);
        Field own = record.ownField(name.substring(RAW.length()));
        return whole == null ? own : own == null ? whole : new FirstHeld(whole, own);
    }

    private @Nullable Field mapped(String name) {
        List<Candidate> candidates = candidatesOf(name, /* firstSuffices= */ true);
        candidatesByName.put(name, candidates);
        if (candidates.size() == 1 && candidates.get(0).alwaysApplies()) {
            return candidates.get(0).value;
        }
        Field own = record.ownField(name);
        return candidates.isEmpty() ? own : new MappedField(new Candidates(candidates, record), own);
    }

    /** Null if the format has no field for it. */
    public @Nullable LineTime time(TimeRules rules) {
        List<Candidate> candidates = candidatesOf(NameTable.TIME, /* firstSuffices= */ false);
        Field own = candidates.isEmpty() ? record.ownField(NameTable.TIME) : null;
        if (own != null) {
            return record.readTime(own, rules);
        }
        if (candidates.size() == 1 && candidates.get(0).alwaysApplies()) {
            return MappedTime.readerOf(candidates.get(0), record, rules);
        }
        return candidates.isEmpty() ? null : new MappedTime(new Candidates(candidates, record), record, rules);
    }

    /** With {@code firstSuffices}, they end at one that every record has. The scanner keeps each field that is asked for. */
    private List<Candidate> candidatesOf(String name, boolean firstSuffices) {
        List<Candidate> candidates = new ArrayList<>();
        List<NameTable> mapping = new ArrayList<>();
        for (NameTable table : tables) {
            boolean ofUrl = table.sourcesOf(name).isEmpty() && (name.equals("path") || name.equals("query"));
            List<NameSource> sources = table.sourcesOf(ofUrl ? "url" : name);
            for (NameSource source : sources) {
                Candidate candidate = candidateOf(name, source, table, ofUrl);
                if (candidate != null) {
                    candidates.add(candidate);
                    if (firstSuffices
                            && candidate.alwaysApplies()
                            && !source.givesWay()
                            && !record.hasOptionalValues()) {
                        return candidates;
                    }
                }
            }
            mapping.addAll(sources.isEmpty() ? List.of() : List.of(table));
        }
        addOwn(name, mapping, candidates);
        return candidates;
    }

    private @Nullable Candidate candidateOf(String name, NameSource source, NameTable table, boolean ofUrl) {
        Field[] needs = new Field[source.needs.size()];
        for (int index = 0; index < needs.length; index++) {
            Field field = record.sourceField(source.needs.get(index));
            if (field == null) {
                return null;
            }
            needs[index] = field;
        }
        Field[] telling = tellingOf(table);
        if (telling == null) {
            return null;
        }
        Field value = source.valueIn(record, needs);
        if (ofUrl && name.equals("query")) {
            value = Conversion.URL_QUERY.of(value);
        }
        Candidate candidate =
                new Candidate(source.isDecodedPath() ? value : withMeaning(name, value, true), table, needs, telling);
        candidate.renamed = name.equals("path") || name.equals("query") ? null : source.wholeField();
        return candidate;
    }

    /** Where a format maps the name, its own field of that name has the common meaning too. */
    private void addOwn(String name, List<NameTable> mapping, List<Candidate> candidates) {
        Field own = hasMeaning(name) && !mapping.isEmpty() ? record.sourceField(name) : null;
        for (int index = 0; own != null && index < mapping.size(); index++) {
            Field[] telling = tellingOf(mapping.get(index));
            if (telling != null) {
                candidates.add(
                        new Candidate(withMeaning(name, own, false), mapping.get(index), new Field[] {own}, telling));
            }
        }
    }

    /** Null if no record can be of the table's format. */
    private Field @Nullable [] tellingOf(NameTable table) {
        List<Field> telling = new ArrayList<>();
        for (String name : table.telling) {
            Field field = record.tellingField(name);
            if (field != null) {
                telling.add(field);
            }
        }
        return telling.isEmpty() && !table.telling.isEmpty() ? null : telling.toArray(NO_FIELDS);
    }

    /** Whether {@link #withMeaning} changes a field. */
    public static boolean hasMeaning(String name) {
        return name.equals("client") || name.equals("host") || name.equals("path");
    }

    /** The field as every log spells that common name, so that logs add up. A server's client is a host, if no address. */
    public static Field withMeaning(String name, Field field, boolean ofServer) {
        switch (name) {
            case "client":
                return ofServer ? ClientAddress.ofHosts(field) : ClientAddress.ofText(field);
            case "host":
                return new AddressPart(field, AddressPart.Part.HOST);
            case "path":
                return new UrlPart(field, UrlPart.Part.PATH);
            default:
                return field;
        }
    }
}
