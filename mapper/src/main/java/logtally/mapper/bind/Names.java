package logtally.mapper.bind;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.Let;
import logtally.core.query.Query;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.mapper.derived.Derivation;
import logtally.mapper.derived.DerivedFields;
import logtally.parse.detect.RecordScanner;
import org.jspecify.annotations.Nullable;

/** What names mean to a group of queries before any file is seen: its aliases, extracted fields and derived fields. */
final class Names {
    private final QueryGroup group;
    /** Null while no name has needed it, as in a run on numbered fields. */
    private @Nullable DerivedFields derived;

    private final Function<SideFile, Path> sideFiles;
    /** By the name of a group, those that have it, in the order given. */
    private final Map<String, List<Extraction>> extractions = new LinkedHashMap<>();

    /** Refuses a bad {@code --extract}. */
    Names(QueryGroup group, Function<SideFile, Path> sideFiles) {
        this.group = group;
        this.sideFiles = sideFiles;
        for (String text : group.parsing.extracts) {
            Extraction extraction = new Extraction(text);
            for (String name : extraction.groups.keySet()) {
                checkExtracted(name);
                extractions.computeIfAbsent(name, unused -> new ArrayList<>()).add(extraction);
            }
        }
        for (String name : group.parsing.lets.keySet()) {
            checkComputed(name);
        }
    }

    private void checkComputed(String name) {
        if (aliasOf(name) != null || extractions.containsKey(name)) {
            throw Failure.usage("'" + name + "' is made both by --let and by --alias or --extract; rename one");
        }
        if (name.equals(group.parsing.timeField)) {
            throw Failure.usage("--time-field cannot be '" + name + "', which --let works out");
        }
        Deque<String> read = new ArrayDeque<>(operandsOf(name));
        read.remove(name);
        for (Set<String> passed = new HashSet<>(); !read.isEmpty(); ) {
            String next = target(read.remove());
            if (next.equals(name)) {
                throw Failure.usage("--let " + name + " goes round in a circle; let it end at a field of the log");
            }
            read.addAll(passed.add(next) ? operandsOf(next) : Set.of());
        }
    }

    /** The fields that a {@code --let} of that name reads. */
    private Set<String> operandsOf(String name) {
        Let let = group.parsing.lets.get(name);
        return let == null ? Set.of() : let.fields;
    }

    /** Whether a {@code --let} makes it from other fields, which a query then has among its own. */
    private boolean isComputed(String name) {
        return group.parsing.lets.containsKey(name) && !operandsOf(name).contains(name);
    }

    private void checkExtracted(String name) {
        if (aliasOf(name) != null) {
            throw Failure.usage("'" + name + "' is both an alias and a group of --extract; rename one");
        }
        if (name.equals(group.parsing.timeField)) {
            throw Failure.usage("--time-field cannot be '" + name
                    + "', a group of --extract; put the group in the pattern of --log-format regex:");
        }
    }

    synchronized DerivedFields derived() {
        if (derived == null) {
            derived = new DerivedFields(group.parsing, sideFiles);
        }
        return derived;
    }

    /** Refuses aliases that could never lead to a field. */
    void checkAliases() {
        for (Map.Entry<String, String> alias : group.parsing.aliases.entrySet()) {
            String name = alias.getKey();
            String option = "--alias " + Printable.of(name + "=" + alias.getValue());
            if (name.isBlank() || alias.getValue().isBlank() || Query.isNumber(name)) {
                throw Failure.usage(option + " must be NAME=FIELD, as in client=request.remote_ip");
            }
            Set<String> passed = new LinkedHashSet<>();
            for (String next = name; next != null; next = aliasOf(next)) {
                if (!passed.add(next)) {
                    throw Failure.usage(option + " goes round in a circle (" + String.join(" = ", passed) + " = " + next
                            + "); let it end at a field of the log");
                }
            }
        }
    }

    /** The names that are not the data's own: aliases, extracted fields, lookup columns and derived fields. */
    Set<String> added() {
        Set<String> added = ofUser();
        added.addAll(derived().names());
        return added;
    }

    /** Those that the options define. */
    Set<String> ofUser() {
        Set<String> defined = new LinkedHashSet<>(group.parsing.aliases.keySet());
        defined.addAll(extractions.keySet());
        defined.addAll(group.parsing.lets.keySet());
        return defined;
    }

    @Nullable
    String aliasOf(String name) {
        return group.parsing.aliases.get(name);
    }

    /** The name at the end of its aliases. */
    String target(String name) {
        return group.parsing.unaliased(name);
    }

    boolean isLookedUp(String name) {
        return !group.parsing.lookups.isEmpty() && derived().isLookupColumn(name);
    }

    List<Extraction> extractionsOf(String name) {
        return extractions.getOrDefault(name, List.of());
    }

    /** Null also for an extracted name, unless it is extracted from the derived field of that name. */
    @Nullable
    Derivation derivation(String name) {
        boolean derives = extractionsOf(name).isEmpty() && !isComputed(name);
        for (Extraction extraction : extractionsOf(name)) {
            derives |= extraction.field.equals(name);
        }
        return derives && !Query.isNumber(name) ? derived().find(name) : null;
    }

    /** The names in the data of which any one would serve for this one. */
    Set<String> inData(String name) {
        Set<String> found = new LinkedHashSet<>();
        collect(name, new HashSet<>(), found);
        return found;
    }

    private void collect(String name, Set<String> passed, Set<String> found) {
        if (!passed.add(name)) {
            found.add(name); // Met again through what is derived from it, so the data's own is meant.
            return;
        }
        String target = target(name);
        found.add(target);
        for (Extraction extraction : extractionsOf(target)) {
            collect(extraction.field, passed, found);
        }
        for (String operand : operandsOf(target)) {
            collect(operand, passed, found);
        }
        Derivation derivation = derivation(target);
        if (derivation != null) {
            for (String source : derivation.sources()) {
                collect(source, passed, found);
            }
        }
    }

    /** Whether the field can be worked out from that origin, directly or by way of others. */
    boolean comesFrom(Class<? extends Derivation> origin, String name) {
        for (String step : inData(name)) {
            if (origin.isInstance(derivation(step))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a line in no format can give the field, from its numbered parts, its time or its input's path. */
    boolean needsNoName(String name) {
        return isComputed(target(name))
                || isNumbered(name)
                || comesFrom(Derivation.OfTime.class, name)
                || comesFrom(Derivation.OfPath.class, name);
    }

    /** Whether the scanner's records may have the field, or what it is derived from, other than in the text of a message. */
    boolean mayBeIn(RecordScanner scanner, String name) {
        for (String candidate : inData(name)) {
            if (scanner.outerField(candidate) != null) {
                return true;
            }
        }
        return false;
    }

    /** Whether the field is, or comes from, a part of the line split on blanks, {@code -q} or {@code -p}. */
    private boolean isNumbered(String name) {
        if (group.parsing.numbersAreWords()) {
            for (String step : inData(name)) {
                if (Query.isNumber(step)) {
                    return true;
                }
            }
        }
        return false;
    }
}
