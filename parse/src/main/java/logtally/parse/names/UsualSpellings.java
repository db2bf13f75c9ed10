package logtally.parse.names;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Query;
import logtally.core.toml.TomlSection;
import logtally.parse.field.Address;

/**
 * Gives a common name to a field that only spells it differently, as {@code clientIp} does {@code client}. The spellings are
 * the {@code [names]} of one file of the catalogue, and only their letters and digits are compared, in any case.
 */
public final class UsualSpellings {
    /** The catalogue's file that lists the spellings. */
    public static final String FORMAT = "usual-spellings";

    private static final int LOWEST_STATUS = 100;
    private static final int HIGHEST_STATUS = 599;
    private static final List<String> METHODS =
            List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE");

    private static final List<String> OTHER_SUBJECTS = List.of(
            ("server host node pod local destination dest dst target upstream backend origin proxy db database sql cache"
                            + " file config cookie process error err exception")
                    .split(" ", -1));

    private final TomlSection names;

    public UsualSpellings(TomlSection file) {
        names = file.has("names") ? file.table("names") : new TomlSection(file.place);
    }

    /** For each common name that a file lacks, its one field that is spelled so, if most values are of the right kind. */
    public Map<String, String> find(Collection<String> fields, Function<String, List<String>> valuesOf) {
        Map<String, List<String>> bySpelling = new HashMap<>();
        for (String field : fields) {
            if (isOfRequest(field)) {
                bySpelling.putIfAbsent(folded(field), new ArrayList<>());
                requireNonNull(bySpelling.get(folded(field))).add(field);
            }
        }
        Map<String, String> found = new TreeMap<>();
        for (String name : names.keys()) {
            List<String> candidates = new ArrayList<>();
            for (TomlSection source : names.tables(name, NameSource.FIELD)) {
                candidates.addAll(bySpelling.getOrDefault(folded(source.text(NameSource.FIELD)), List.of()));
            }
            boolean isLacking = !fields.contains(name) && !(name.equals("url") && fields.contains("path"));
            if (isLacking && candidates.size() == 1 && areOfKind(name, valuesOf.apply(candidates.get(0)))) {
                found.put(name, candidates.get(0));
            }
        }
        return found;
    }

    /** False for an item of an array, and for a member of an object that is about something else, as {@code server.ip} is. */
    private static boolean isOfRequest(String field) {
        int dot = field.lastIndexOf('.');
        return dot < 0 || (!field.contains(".0") && !OTHER_SUBJECTS.contains(folded(field.substring(0, dot))));
    }

    /** The letters and digits of a path's last part, in lower case. */
    private static String folded(String field) {
        StringBuilder folded = new StringBuilder();
        for (int at = field.lastIndexOf('.') + 1; at < field.length(); at++) {
            if (Character.isLetterOrDigit(field.charAt(at))) {
                folded.append(Character.toLowerCase(field.charAt(at)));
            }
        }
        return folded.toString();
    }

    private static boolean areOfKind(String name, List<String> values) {
        int fitting = 0;
        for (String value : values) {
            fitting += isOfKind(name, value) ? 1 : 0;
        }
        return fitting > 0 && fitting >= 9 * (values.size() - fitting);
    }

    private static boolean isOfKind(String name, String value) {
        boolean isNumber = new Decimal().parse(Span.of(value));
        switch (name) {
            case "client":
                return new Address().parseClient(Span.of(value));
            case "status":
                return Query.isNumber(value)
                        && value.length() == "200".length()
                        && Integer.parseInt(value) >= LOWEST_STATUS
                        && Integer.parseInt(value) <= HIGHEST_STATUS;
            case "method":
                return METHODS.contains(value);
            case "url":
                return value.startsWith("/") || value.contains("://");
            case "bytes":
            case "duration":
                return isNumber;
            default:
                return !isNumber;
        }
    }

    /** The table of names for the spellings that {@link #find} gave. */
    public NameTable tableOf(Map<String, String> found) {
        TomlSection table = new TomlSection(names.place);
        for (Map.Entry<String, String> name : found.entrySet()) {
            for (TomlSection source : names.tables(name.getKey(), NameSource.FIELD)) {
                if (folded(source.text(NameSource.FIELD)).equals(folded(name.getValue()))) {
                    table = table.with(name.getKey(), source.with(NameSource.FIELD, name.getValue()));
                }
            }
        }
        return new NameTable(table, List.of(), null, null);
    }
}
