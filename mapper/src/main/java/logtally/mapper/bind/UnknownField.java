package logtally.mapper.bind;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.Typos;
import logtally.mapper.derived.Derivation;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** Words the error for a field that no input has: why, the nearest name, and the known ones. */
final class UnknownField {
    /** A wide JSON log has thousands of names. */
    private static final int NAMES_SHOWN = 40;

    private static final String WAYS_OUT =
            "logtally describe shows the fields and their values. To make another, take it from a"
                    + " field with --extract, paste the program's format into --log-format, or describe the format in a file for --formats";

    private final Names names;
    private final Set<String> inData = new LinkedHashSet<>();
    private final Set<String> derived = new LinkedHashSet<>();

    UnknownField(Names names, Collection<Dialect> dialects) {
        this.names = names;
        for (Dialect dialect : dialects) {
            inData.addAll(dialect.names);
        }
        for (String name : names.added()) {
            if (!inData.contains(name)
                    && (names.needsNoName(name) || !Collections.disjoint(names.inData(name), inData))) {
                derived.add(name);
            }
        }
    }

    Failure failure(String name) {
        return Failure.usage(Printable.of("no input has the field '" + name + "'" + advice(name)) + "\n"
                + Printable.of(known()) + "\n" + WAYS_OUT);
    }

    private String advice(String name) {
        String alias = names.aliasOf(name);
        if (alias != null) {
            return ", which is an alias of '" + alias + "'" + advice(alias);
        }
        if (!names.extractionsOf(name).isEmpty()) {
            String source = names.extractionsOf(name).get(0).field;
            return ", nor '" + source + "' to extract it from" + nearest(source);
        }
        String advice = names.derived().advice(name);
        if (advice != null) {
            return "; " + advice;
        }
        Derivation derivation = names.derivation(name);
        if (derivation != null && !derivation.sources().isEmpty()) {
            String source = derivation.sources().get(0);
            String sourceAlias = names.aliasOf(source);
            return ", nor '"
                    + (sourceAlias == null
                            ? source + "' to work it out from; say which field that is with --alias " + source
                                    + "=FIELD"
                            : sourceAlias + "' to work it out from" + nearest(sourceAlias));
        }
        String array = arrayWith(name);
        if (array != null) {
            return "; the items of '" + array + "' have it. To count each as a record, convert with jq -c '." + array
                    + "[]'";
        }
        boolean mayBeList = name.contains(" in ") && nearest(name).isEmpty();
        return mayBeList ? "; if that is the start of a list, put items that hold = < > or ~ in quotes" : nearest(name);
    }

    /**
     * The array whose items have the field, or null. An unknown JSON wrapper is read as one record, so a path into it
     * would count only its first item.
     */
    private @Nullable String arrayWith(String name) {
        String ending = ".0." + name;
        for (String path : inData) {
            if (path.endsWith(ending)
                    && path.substring(0, path.length() - ending.length()).matches("[A-Za-z_]\\w*")) {
                return path.substring(0, path.length() - ending.length());
            }
        }
        return null;
    }

    private String nearest(String name) {
        List<String> candidates = countable();
        candidates.addAll(derived);
        String nearest = Typos.nearest(name, candidates);
        return nearest == null ? "" : "; did you mean '" + nearest + "'?";
    }

    /** A path into one item of an array of records would count that item alone. */
    private List<String> countable() {
        List<String> countable = new ArrayList<>(inData);
        countable.removeIf(name -> name.matches("(?s).*\\.\\d+\\..*"));
        return countable;
    }

    private String known() {
        List<String> all = countable();
        List<String> shown = all.subList(0, Math.min(all.size(), NAMES_SHOWN));
        String more = shown.size() < all.size() ? " and " + (all.size() - shown.size()) + " more" : "";
        return "known fields: " + (shown.isEmpty() ? "none" : String.join(", ", shown)) + more + "; derived: "
                + String.join(", ", derived);
    }
}
