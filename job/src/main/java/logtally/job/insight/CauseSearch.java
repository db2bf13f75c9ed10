package logtally.job.insight;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.query.Features;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.job.RejectCheck;
import org.jspecify.annotations.Nullable;

/**
 * {@code why}: what sets the bad records apart. They are those that meet a condition or, with {@code --compare} and no
 * condition, all those of the span. A first pass finds their common values, and a second counts those, and all pairs of
 * them, among all records.
 */
public final class CauseSearch {
    /** So many sets of features tell which causes overlap. With more, those are a sample. */
    private static final int MAX_SETS = 20_000;

    /** With a condition and {@code --compare}, the evidence that a cause needs for being worse than it was. */
    private static final double LEAST_RISE = 7;

    /** Where the first measure stands in a compared row, after the earlier count and the change. */
    private static final int COMPARED_COUNT = 2;

    /** A server makes these together with the status, so an error page's size would seem to be the cause of the error. */
    private static final Pattern OF_RESPONSE = Pattern.compile("(?i)bytes|duration|level(_class)?|.*status.*");

    /** Fields that repeat an error's own text. As causes they would always win, and hide who or what it happened to. */
    private static final Set<String> OF_MESSAGE = Set.of("message", "shape", "exception", "root_cause");

    /** The best first. Empty if nothing stands out. */
    public final List<Cause> causes = new ArrayList<>();

    /** The fields that were tried, and those that were left out of a very wide log. */
    public final List<String> fields;

    public final List<String> leftOut;

    /** The fates of the records in a question that counts the bad ones, and that question. */
    public final RejectCheck accounts;

    public final Query query;

    /** The totals over all records, named as in {@link Cause}. */
    public final long matched;

    public final long lines;
    public final long earlier;

    private final Passes passes;
    private final @Nullable Condition condition;
    private final List<Comparison> features;
    private final List<PassQuery> secondPass = new ArrayList<>();

    /** Among the bad records, all records, and the bad ones of the earlier span. */
    private final PairCounts bad;

    private final PairCounts all;
    private final PairCounts before;

    /** Reads the inputs. The question's {@code listFiles} include the condition's. */
    public CauseSearch(Passes passes, @Nullable Condition condition) throws IOException {
        this.passes = passes;
        this.condition = condition;
        Query.Builder counting = passes.accounting();
        if (condition == null && counting.compare == 0) {
            throw Failure.usage("why needs a condition, as in why 'status>=500', or an earlier span from --compare");
        }
        counting.measures.add(0, Measure.parse(condition == null ? Measure.COUNT : "count:" + condition));
        query = counting.build();
        FieldChoice choice = passes.survey(query);
        Set<String> read = condition == null ? Set.of() : condition.fields();
        leftOut = new ArrayList<>(passes.chosenFields.isEmpty() ? choice.toExplain(read) : passes.chosenFields);
        fields = choice.limited(leftOut);
        leftOut.removeAll(fields);

        List<PassQuery> firstPass =
                new ArrayList<>(List.of(new PassQuery(bad(passes.filtered(), 0).build())));
        FeatureChoice chosen = new FeatureChoice(fields, choice, passes::following, firstPass);
        passes.run(firstPass);
        chosen.choose(field -> passes.chosenFields.isEmpty() && read.stream().anyMatch(name -> goesWith(field, name)));
        features = chosen.features;

        PassQuery total = new PassQuery(query);
        secondPass.add(total);
        bad = askPairs(bad(passes.following(), 0));
        all = condition == null ? bad : askPairs(passes.following());
        before =
                query.compare == 0 ? new PairCounts(features.size()) : askPairs(bad(passes.following(), query.compare));
        PassQuery sets = askSets();
        passes.run(features.isEmpty() ? List.of(total) : secondPass);

        accounts = passes.accountsOf(total);
        List<String> counts = total.measures();
        lines = total.group.lines;
        matched = counts.isEmpty() ? 0 : Long.parseLong(counts.get(query.compare > 0 ? COMPARED_COUNT : 0));
        earlier = counts.isEmpty() || query.compare == 0 ? 0 : Long.parseLong(counts.get(COMPARED_COUNT + 1));
        rank(chosen, sets.rows, total.group.earlierLines);
    }

    /** Whether a field is written together with one that the condition reads, and so may follow from the failure. */
    private static boolean goesWith(String field, String read) {
        return (read.contains("status") && OF_RESPONSE.matcher(field).matches())
                || (read.contains("level") && OF_MESSAGE.contains(field));
    }

    /** Narrows a query to the bad records of the span that is so many seconds earlier. */
    private Query.Builder bad(Query.Builder records, long shift) {
        records.compare = 0;
        records.since -= shift;
        records.until -= shift;
        if (condition != null) {
            records.wheres.add(condition);
        }
        return records;
    }

    private void rank(FeatureChoice chosen, List<Row> sets, long earlierLines) {
        ToLongBiFunction<Integer, Integer> good =
                condition == null ? before::of : (one, other) -> all.of(one, other) - bad.of(one, other);
        long allGood = condition == null ? earlier : lines - matched;
        CauseRanking ranking = new CauseRanking(features.size(), bad, matched, good, allGood, chosen.tests());
        Predicate<CauseRanking.Candidate> hasRisen = candidate -> {
            double now = (double) bad.of(candidate.first, candidate.second);
            double then = (double) before.of(candidate.first, candidate.second);
            return query.compare == 0 || Evidence.of(now, then, (double) lines, (double) earlierLines) > LEAST_RISE;
        };
        // A size that most responses have stands out only because redirects and the like have no body.
        Predicate<CauseRanking.Candidate> isTelling = candidate -> candidate.second < chosen.firstLate
                || 2 * good.applyAsLong(candidate.first, candidate.second) < allGood;
        for (CauseRanking.Candidate best :
                ranking.best(query.number, chosen.firstLate, hasRisen.and(isTelling), sets)) {
            int first = best.first;
            int second = best.second;
            Condition where =
                    Condition.parse(features.get(first) + (first == second ? "" : " and " + features.get(second)));
            causes.add(new Cause(where, bad.of(first, second), all.of(first, second), before.of(first, second)));
        }
    }

    private PassQuery askSets() {
        Query.Builder records = bad(passes.following(), 0);
        records.features = new Features(features, Features.Counting.SETS);
        PassQuery sets = PassQuery.ofTop(records, List.of(), MAX_SETS);
        secondPass.add(sets);
        return sets;
    }

    private PairCounts askPairs(Query.Builder records) {
        PairCounts pairs = new PairCounts(features.size());
        records.features = new Features(features, Features.Counting.PAIRS);
        records.number = 0;
        secondPass.add(new PassQuery(records.build()) {
            @Override
            public void row(Row row) {
                int[] pair = Features.placesIn(row.key.get(0));
                pairs.add(pair[0], pair[1], row.count);
            }
        });
        return pairs;
    }
}
