package logtally.job.insight;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import logtally.core.measure.Decimal;
import logtally.core.measure.Sizes;
import logtally.core.query.Condition;
import logtally.core.query.Parsing;
import logtally.job.Plan;
import logtally.mapper.FieldSample;
import logtally.mapper.derived.DerivedFields;
import org.jspecify.annotations.Nullable;

/** Which fields of a log are worth counting, judged by a {@link FieldSample}. */
final class FieldChoice {
    /** A pass has a query or two for each field. The ones that are filled least often are left out. */
    static final int MAX_FIELDS = 60;

    /** These come first, and in this order. Of two fields that say the same, the earlier is preferred. */
    private static final List<String> COMMON = List.of(
            "host client user method path url query status bytes duration referer agent protocol level logger message"
                    .split(" "));

    /** What someone who looks into an incident asks about first, in this order. */
    private static final List<String> TELLING = List.of(
            ("status route level shape exception logger client host upstream user method bot browser referer_host"
                            + " country file")
                    .split(" "));

    private static final int MAX_EXPLORED = 12;
    private static final int FEW_VALUES = 4;
    private static final String ERROR_WORDS = "message~(?i)error|fail|exception|denied|refused|timed out";

    /** Fields that are cut from the same URL, and so overlap. */
    static final Set<String> OF_URL = Set.of("path", "url", "query");

    private static final String TIME = "time";

    /** The request line of an access log, whose parts are fields too. */
    private static final String REQUEST = "request";

    /** When errors began is a question for a timeline, and as a cause it would hide what failed. */
    private static final Set<String> NO_CAUSES = Set.of("day", "hour", "minute", "weekday", "repeats");

    /** A shorter value may be a part of another by chance. */
    private static final int SHORTEST_PART = 3;

    private static final Pattern PARTITION = Pattern.compile("([^/=?&]+)=[^/]*/");

    private final FieldSample sample;

    /** The log's own fields, and then the ones that options add. */
    private final List<String> own = new ArrayList<>();

    private final List<String> derived = new ArrayList<>();

    FieldChoice(FieldSample sample, Plan plan) {
        Parsing parsing = plan.queries.get(0).parsing;
        this.sample = sample;
        Set<String> names = new LinkedHashSet<>(COMMON);
        names.retainAll(sample.names.keySet());
        names.addAll(sample.names.keySet());
        for (String name : sample.addedNames) {
            if ((has(name) && !name.equals("file")) || parsing.lets.containsKey(name)) {
                boolean isBuiltIn = DerivedFields.isBuiltIn(name)
                        && !parsing.lets.containsKey(name)
                        && !parsing.aliases.containsKey(name);
                (isBuiltIn && !names.contains(name) ? derived : names).add(name);
            }
        }
        own.addAll(names);
        if (plan.slices.size() > 1 || plan.streamed != null) {
            derived.add("file");
        }
        plan.slices.stream()
                .flatMap(slice -> PARTITION.matcher(slice.source.name).results())
                .map(partition -> "dir." + partition.group(1))
                .distinct()
                .forEach(derived::add);
    }

    /** Whether the sample has the field, or what it is derived from. */
    boolean has(String name) {
        return !Collections.disjoint(sample.sourcesOf(name), sample.names.keySet());
    }

    boolean hasValues(String name) {
        return !valuesOf(name).isEmpty();
    }

    /** Whether no record of the sample has a value for the field, as far as that is known. */
    boolean seemsUnused(String name) {
        if (name.equals("url_host")) {
            return valuesOf("url").stream().allMatch(url -> url.startsWith("/"));
        }
        return sample.names.containsKey(name) && !hasValues(name);
    }

    /** The built-in derived fields that the log can give. */
    List<String> derived() {
        return derived;
    }

    /** All but a format's second names for common fields and, if the log {@code isDated}, its stamps. */
    List<String> toDescribe(boolean isDated) {
        List<String> fields = new ArrayList<>(own);
        if (own.containsAll(OF_URL) && !sample.spelledNames.contains("url")) {
            fields.remove("url"); // It is the path and the query.
        }
        fields.removeIf(name -> (isDated && isSame(name, TIME))
                || isRequest(name)
                || (!sample.spelledNames.contains(name) && isSecondName(name)));
        return fields;
    }

    /** All that could tell why a condition on these fields holds: none that says again what one of them says, or the time. */
    List<String> toExplain(Set<String> read) {
        Set<String> excluded = new HashSet<>(Set.of(TIME));
        for (String field : read) {
            excluded.addAll(sample.sourcesOf(field));
        }
        if (!Collections.disjoint(excluded, OF_URL)) {
            excluded.addAll(OF_URL);
        }
        List<String> seeds = List.copyOf(excluded);
        own.stream()
                .filter(name -> seeds.stream().anyMatch(seed -> overlap(name, seed)))
                .forEach(excluded::add);
        List<String> fields = new ArrayList<>(own);
        fields.addAll(derived);
        fields.removeIf(name -> NO_CAUSES.contains(name)
                || isRequest(name)
                || isSecondName(name)
                || !Collections.disjoint(sample.sourcesOf(name), excluded));
        return fields;
    }

    /** The few whose top values tell most: the usual ones, and then the log's own, unless they are ids or amounts. */
    List<String> toExplore() {
        List<String> fields = new ArrayList<>(TELLING);
        fields.removeIf(name -> !derived.contains(name) && !own.contains(name));
        for (String name : limited(toDescribe(/* isDated= */ true))) {
            List<String> values = valuesOf(name);
            long distinct = values.stream().distinct().count();
            boolean repeats = distinct <= Math.max(FEW_VALUES, mayBeNumeric(name) ? 0 : values.size() * 3L / 4);
            boolean isOwn = !COMMON.contains(name) && !fields.contains(name) && !name.contains(",");
            if (isOwn && repeats && (distinct > 0 || !sample.names.containsKey(name))) {
                fields.add(name);
            }
        }
        return fields.subList(0, Math.min(fields.size(), MAX_EXPLORED));
    }

    /** What an error is in this log; null if no field tells. */
    @Nullable
    Condition errorCondition() {
        List<String> signs = new ArrayList<>();
        if (hasValues("status") && mayBeNumeric("status")) {
            signs.add("status>=500");
        }
        if (hasValues("level")) {
            signs.add("level>=error");
        }
        if (signs.isEmpty() && hasValues("message")) {
            signs.add(ERROR_WORDS);
        }
        return signs.isEmpty() ? null : Condition.parse(String.join(" or ", signs));
    }

    /** The first {@link #MAX_FIELDS} by how often the sample filled them, in their order. Common and derived ones all stay. */
    List<String> limited(List<String> fields) {
        List<String> kept = new ArrayList<>(fields);
        kept.retainAll(fields.stream()
                .sorted(Comparator.comparing(name -> COMMON.contains(name)
                        ? Integer.MIN_VALUE
                        : -sample.names.getOrDefault(name, Integer.MAX_VALUE)))
                .limit(MAX_FIELDS)
                .collect(toList()));
        return kept;
    }

    /** Whether most of its values are numbers. A field that the sample has no values of may be. */
    boolean mayBeNumeric(String name) {
        if (derived.contains(name) || DerivedFields.needsDatabase(name)) {
            return false;
        }
        List<String> values = valuesOf(name);
        return 2
                        * values.stream()
                                .filter(value -> Sizes.quantityOf(value.replace(',', '.')) != null)
                                .count()
                >= values.size();
    }

    private List<String> valuesOf(String name) {
        return sample.records.stream()
                .map(record -> valueIn(record, name))
                .filter(value -> !value.isEmpty())
                .collect(toList());
    }

    /** Empty for none. */
    private static String valueIn(Map<String, String> record, String name) {
        String value = record.getOrDefault(name, "");
        return value.equals("-") ? "" : value;
    }

    private boolean isRequest(String name) {
        return name.equals(REQUEST) && always("url", name, (url, request) -> request.contains(" " + url));
    }

    private boolean isSecondName(String name) {
        return !COMMON.contains(name) && COMMON.stream().anyMatch(common -> isSame(name, common));
    }

    /** Two fields that hold one and the same value throughout the sample may well differ elsewhere. */
    private boolean isSame(String name, String other) {
        return name.equals(other)
                || (always(name, other, String::equals) && (!sample.spelledNames.contains(name) || varies(name)));
    }

    private boolean varies(String name) {
        return valuesOf(name).stream().distinct().count() > 1;
    }

    /** Whether one is the other, a part of it, or the same number in another unit. */
    private boolean overlap(String name, String other) {
        return isSame(name, other)
                || always(name, other, FieldChoice::holds)
                || always(other, name, FieldChoice::holds)
                || (varies(name)
                        && always(name, other, (one, second) -> digitsOf(one).equals(digitsOf(second))));
    }

    private static boolean holds(String whole, String part) {
        return part.length() >= SHORTEST_PART && whole.contains(part);
    }

    private static String digitsOf(String value) {
        Decimal number = Sizes.quantityOf(value);
        return number == null
                ? value
                : number.toBigDecimal().stripTrailingZeros().unscaledValue().toString();
    }

    /** Whether the relation holds in every record in which the first field has a value, and there is one. */
    private boolean always(String name, String other, BiPredicate<String, String> relation) {
        boolean hasAny = false;
        for (Map<String, String> record : sample.records) {
            String value = valueIn(record, name);
            if (!value.isEmpty() && !relation.test(value, valueIn(record, other))) {
                return false;
            }
            hasAny |= !value.isEmpty();
        }
        return hasAny;
    }
}
