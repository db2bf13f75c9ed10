package logtally.core.query;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;

/** Refuses the combinations of a question's parts that make no sense, each with its reason. */
final class QueryRules {
    private QueryRules() {}

    static void check(Query query) {
        Measure.checkCount(query.measures);
        refuseIf(isBackwards(query), "--since is later than --until, so no line could be kept");
        refuseIf(
                query.compare > 0 && query.since == Query.EARLIEST,
                "--compare sets a span beside an earlier one; say where the span starts with --since");
        refuseIf(
                query.sort == Query.BY_CHANGE && query.compare == 0,
                "--sort change needs an earlier span to have changed from; add --compare");
        refuseIf(new HashSet<>(query.by).size() < query.by.size(), "--by names a field twice");
        Set<String> columns =
                new HashSet<>(List.of("rank", Measure.COUNT, "key", "earlier", "change", query.period.word()));
        for (Measure measure : query.measures) {
            refuseIf(
                    measure.name != null && !columns.add(measure.name),
                    "--measure: the name " + measure.name + " is taken; choose another");
        }
        if (query.sets != null) {
            checkSets(query, query.sets);
        }
        if (query.approx) {
            checkApprox(query);
        }
        refuseIf(
                !query.alarms.isEmpty() && query.sets != null,
                "--fail-if checks the measures of keys, and " + query.sets + " has none");
        query.alarms.forEach(alarm -> alarm.columnIn(query));
        if (query.keyColumns() == 0) {
            checkWithoutKey(query);
        }
    }

    /** If only one bound has an offset, the order depends on the lines' offsets, so a day's leeway is given. */
    private static boolean isBackwards(Query query) {
        if (query.since == Query.EARLIEST || query.until == Query.LATEST) {
            return false;
        }
        if ((query.sinceOffset == Query.NO_OFFSET) != (query.untilOffset == Query.NO_OFFSET)) {
            return query.since > query.until + Period.SECONDS_PER_DAY;
        }
        return query.since - query.sinceOffset > query.until - query.untilOffset;
    }

    private static void checkSets(Query query, SetQuestion sets) {
        refuseIf(
                !query.fields.isEmpty() || !query.seds.isEmpty(),
                sets + " counts the values of " + sets.field + ", and has no key; leave out --fields and --sed");
        refuseIf(!query.measures.isEmpty() || query.countAsked, sets + " has columns of its own; leave out --measure");
        refuseIf(
                query.sort != Query.BY_COUNT || query.minCount > 0,
                sets + " ranks nothing; leave out --sort and --min-count");
        refuseIf(query.approx, sets + " is exact within any --memory; leave out --approx");
        refuseIf(query.compare > 0, sets + " does not go with --compare; it sets periods side by side with --per");
        if (sets.kind == SetQuestion.Kind.COHORTS) {
            refuseIf(!query.period.isOfCalendar(), "--cohorts needs --per day, week or month");
            refuseIf(!query.by.isEmpty(), "--cohorts takes its sets from --per alone; choose a group with --where");
        } else {
            refuseIf(
                    query.period == Period.ALL && query.by.isEmpty(),
                    "--overlap needs several sets; make one for each period with --per, or for each group with --by");
        }
    }

    private static void checkApprox(Query query) {
        refuseIf(!query.measures.isEmpty(), "--approx keeps only counts; leave out either it or --measure");
        refuseIf(!query.alarms.isEmpty(), "--approx drops light keys, which --fail-if must see; leave it out");
        refuseIf(query.compare > 0, "--approx drops light keys, so their change is not known; leave it out");
        refuseIf(
                query.groupColumns() > 0,
                "--approx would drop whole groups and short periods; leave it out, since --memory bounds the exact"
                        + " answer too");
    }

    private static void checkWithoutKey(Query query) {
        refuseIf(!query.seds.isEmpty(), "--sed changes the key, and --measure without --fields has none; add --fields");
        boolean ranks = query.sort != Query.BY_COUNT && query.sort != Query.BY_KEY;
        refuseIf(
                ranks && !query.by.isEmpty(),
                "--sort ranks keys, and there are none: groups keep their order; add --fields");
    }

    private static void refuseIf(boolean senseless, String reason) {
        if (senseless) {
            throw Failure.usage(reason);
        }
    }
}
