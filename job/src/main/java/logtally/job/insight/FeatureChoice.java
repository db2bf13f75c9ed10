package logtally.job.insight;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import logtally.core.Printable;
import logtally.core.query.Comparison;
import logtally.core.query.Features;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;

/** The first pass of {@code why}: the values that are common among the bad records become the features of the second. */
final class FeatureChoice {
    private static final int VALUES_OF_FIELD = 48;
    private static final int MAX_VALUE_BYTES = 1000;

    /** Of two conditions that select the same records, one with an amount, or a value longer than this, tells less. */
    private static final int LONG_VALUE = 40;

    /** A numeric field with more values than this among the bad records is also tried from and up to some of them. */
    private static final int FEW_NUMBERS = 10;

    private static final List<String> BOUNDS = List.of("p5", "p25", "p50", "p95");

    /** In the order of preference: by field, with those of the response last. */
    final List<Comparison> features = new ArrayList<>();

    /** The place of the first feature that may well follow from the condition, and not lead to it. */
    int firstLate;

    private final FieldChoice choice;
    private final Map<String, PassQuery> values = new LinkedHashMap<>();
    private final Map<String, PassQuery> bounds = new HashMap<>();

    /** Adds its queries to those of the pass. {@code bad} gives a new query of the bad records. */
    FeatureChoice(List<String> fields, FieldChoice choice, Supplier<Query.Builder> bad, List<PassQuery> pass) {
        this.choice = choice;
        for (String field : fields) {
            Query.Builder common = bad.get();
            common.minCount = CauseRanking.LEAST_MATCHED;
            values.put(field, PassQuery.ofTop(common, List.of(field), VALUES_OF_FIELD));
            if (choice.mayBeNumeric(field)) {
                bounds.put(field, PassQuery.ofMeasures(bad.get(), field, BOUNDS));
            }
        }
        pass.addAll(values.values());
        fields.stream().filter(bounds::containsKey).forEach(field -> pass.add(bounds.get(field)));
    }

    /** Once the pass has run. If there are too many, those with the fewest bad records go. */
    void choose(Predicate<String> isLate) {
        Map<Comparison, Long> matched = new LinkedHashMap<>();
        Set<String> ofUrls = new HashSet<>();
        values.forEach((field, answer) -> {
            boolean isOfUrl = FieldChoice.OF_URL.contains(field) || field.equals("route");
            for (Row row : answer.rows) {
                String value = new String(row.key.get(0), UTF_8);
                boolean isUnused = value.equals("-") && answer.group.keys == 1 && choice.seemsUnused(field);
                if (!isUnused && canBeTyped(row.key.get(0)) && (!isOfUrl || ofUrls.add(row.count + " " + value))) {
                    matched.put(Comparison.of(field, Comparison.Operator.EQUALS, value), row.count);
                }
            }
            boundsOf(field).forEach(bound -> matched.put(bound, answer.group.lines / 2));
        });
        Set<Comparison> kept = matched.keySet().stream()
                .sorted(Comparator.comparing(matched::get).reversed())
                .limit(Features.MAX)
                .collect(Collectors.toSet());
        matched.keySet().stream().filter(kept::contains).forEach(features::add);
        features.sort(Comparator.comparing((Comparison feature) -> isLate.test(feature.field))
                .thenComparing(feature -> feature.value.length() > LONG_VALUE || isAmount(feature.field)));
        firstLate = (int)
                features.stream().filter(feature -> !isLate.test(feature.field)).count();
    }

    /** A numeric field with few values, such as the status, holds codes. */
    private boolean isAmount(String field) {
        return bounds.containsKey(field) && Objects.requireNonNull(values.get(field)).group.keys > FEW_NUMBERS;
    }

    /** A row must be fit to paste: UTF-8 with no control characters. */
    private static boolean canBeTyped(byte[] value) {
        return value.length <= MAX_VALUE_BYTES
                && Printable.of(Printable.decode(value, 0, value.length)).equals(new String(value, UTF_8));
    }

    /** From each percentile but the last, and up to each of the last two. */
    private List<Comparison> boundsOf(String field) {
        PassQuery answer = bounds.get(field);
        List<String> numbers = answer == null || !isAmount(field) ? List.of() : answer.measures();
        Map<String, Comparison> different = new LinkedHashMap<>();
        for (int index = 0; index < numbers.size(); index++) {
            if (index < BOUNDS.size() - 1) {
                different.put(
                        ">" + numbers.get(index),
                        Comparison.of(field, Comparison.Operator.AT_LEAST, numbers.get(index)));
            }
            if (index >= BOUNDS.size() - 2) {
                different.put(
                        "<" + numbers.get(index),
                        Comparison.of(field, Comparison.Operator.AT_MOST, numbers.get(index)));
            }
        }
        return List.copyOf(different.values());
    }

    /** How many values and pairs of values the bad records may have, any of which could have come out on top. */
    double tests() {
        double tests = features.size() + 1;
        List<PassQuery> fields = List.copyOf(values.values());
        for (int first = 0; first < fields.size(); first++) {
            RowGroup one = fields.get(first).group;
            tests += (double) one.keys;
            for (PassQuery other : fields.subList(0, first)) {
                tests += Math.min((double) one.keys * (double) other.group.keys, (double) one.lines);
            }
        }
        return tests;
    }
}
