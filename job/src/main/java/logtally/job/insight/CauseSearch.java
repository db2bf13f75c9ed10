package logtally.job.insight;

import java.util.ArrayList;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.Failure;
import logtally.core.query.Features;
import java.io.IOException;
import java.util.List;
import logtally.core.measure.Measure;
import org.jspecify.annotations.Nullable;
import java.util.regex.Pattern;
import java.util.function.Predicate;
import logtally.core.query.Query;
import logtally.job.RejectCheck;
import logtally.core.result.Row;
import java.util.Set;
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

    /** A server makes these together with the status, so an error page's size would seem to be the cause of the error. */
    private static final Pattern OF_RESPONSE = Pattern.compile("(?i)bytes|duration|level(_class)?|.*status.*");

    /** The best first. Empty if nothing stands out. */
    public final List<Cause> causes = new ArrayList<>();

    /** Those that were tried, and those that a very wide log has besides. */
    public final List<String> fields;

    public final List<String> leftOut;

    /** The fates of the records in a question that counts the bad ones, and that question. */
    public final RejectCheck accounts;

    public final Query query;

    /** As in a {@link Cause} that selects every record. */
    public final long matched;

    public final long lines;
    public final long earlier;

    private final Passes passes;
    private final @Nullable Condition condition;

    /** Reads the inputs. The question's {@code listFiles} include the condition's. */
    public CauseSearch(Passes passes, @Nullable Condition condition) throws IOException {
        this.passes = passes;
        this.condition = condition;
        Query.Builder counting = passes.filtered();
        if (condition == null && counting.compare == 0) {
            throw Failure.usage("why needs a condition, as in why 'status>=500', or an earlier span from --compare");
        }
        counting.measures.add(Measure.parse(condition == null ? "all=count" : "count:" + condition));
        FieldChoice choice = passes.survey(counting);
        query = passes.first();
        Set<String> read = condition == null ? Set.of() : condition.fields();
        leftOut = new ArrayList<>(passes.chosenFields.isEmpty() ? choice.toExplain(read) : passes.chosenFields);
        fields = choice.limited(leftOut);
        leftOut.removeAll(fields);

        Answer total = new Answer(query);
        List<Answer> firstPass = new ArrayList<>(List.of(total));
        FeatureChoice features = new FeatureChoice(fields, choice, () -> bad(0), firstPass);
        passes.run(firstPass);
        accounts = passes.accountsOf(total);
        List<String> counts = total.measures();
        lines = total.group.lines;
        matched = counts.isEmpty() ? 0 : Long.parseLong(counts.get(query.compare > 0 ? 2 : 0));
        earlier = counts.isEmpty() || query.compare == 0 ? 0 : Long.parseLong(counts.get(3));

        boolean isAboutStatus = passes.chosenFields.isEmpty() && read.stream().anyMatch(name -> name.contains("status"));
        features.choose(field -> isAboutStatus && OF_RESPONSE.matcher(field).matches());
        if (!features.features.isEmpty()) {
            findCauses(features, total.group.earlierLines);
        }
    }

    /** The records of the span that is so many seconds earlier. */
    private Query.Builder span(long shift) {
        Query.Builder span = passes.filtered();
        span.countAsked = false;
        span.compare = 0;
        span.since -= shift;
        span.until -= shift;
        return span;
    }

    private Query.Builder bad(long shift) {
        Query.Builder bad = span(shift);
        if (condition != null) {
            bad.wheres.add(condition);
        }
        return bad;
    }

    private void findCauses(FeatureChoice choice, long earlierLines) throws IOException {
        List<Comparison> features = choice.features;
        List<Answer> pass = new ArrayList<>();
        PairCounts bad = askPairs(bad(0), features, pass);
        PairCounts all = condition == null ? bad : askPairs(span(0), features, pass);
        PairCounts before = query.compare == 0 ? new PairCounts(features.size()) : askPairs(bad(query.compare), features, pass);
        Query.Builder sets = bad(0);
        sets.features = new Features(features, Features.Counting.SETS);
        Answer ofSets = Answer.ofTop(sets, List.of(), MAX_SETS);
        pass.add(ofSets);
        passes.run(pass);

        CauseRanking ranking = condition == null
                ? new CauseRanking(features.size(), bad, matched, before::of, earlier, choice.tests())
                : new CauseRanking(features.size(), bad, matched, (one, other) -> all.of(one, other) - bad.of(one, other), lines - matched, choice.tests());
        Predicate<CauseRanking.Candidate> isNew = candidate -> {
            double now = (double) bad.of(candidate.first, candidate.second);
            double then = (double) before.of(candidate.first, candidate.second);
            return query.compare == 0 || Evidence.of(now, then, (double) lines, (double) earlierLines) > LEAST_RISE;
        };
        for (CauseRanking.Candidate best : ranking.best(query.number, choice.firstLate, isNew, ofSets.rows)) {
            int first = best.first;
            int second = best.second;
            Condition where = Condition.parse(features.get(first) + (first == second ? "" : " and " + features.get(second)));
            causes.add(new Cause(where, bad.of(first, second), all.of(first, second), before.of(first, second)));
        }
    }

    private static PairCounts askPairs(Query.Builder records, List<Comparison> features, List<Answer> pass) {
        PairCounts pairs = new PairCounts(features.size());
        records.features = new Features(features, Features.Counting.PAIRS);
        records.number = 0;
        pass.add(new Answer(records.build()) {
            @Override
            public void row(Row row) {
                int[] pair = Features.placesIn(row.key.get(0));
                pairs.add(pair[0], pair[1], row.count);
            }
        });
        return pairs;
    }
}
