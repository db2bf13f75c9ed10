package logtally.job.insight;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import logtally.core.query.Condition;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.job.RejectCheck;
import logtally.mapper.NewestRecords;
import org.jspecify.annotations.Nullable;

/** What the browser's view shows of the records that a question keeps, from one pass: when, which values, and the newest. */
public final class Overview {
    public static final int TOP_VALUES = 8;
    public static final List<String> PERCENTILES = List.of("p50", "p95", "p99");
    public static final String DURATION = "duration";

    private static final int NEWEST_RECORDS = 30;

    /** Logs of fewer bytes may span only minutes, and have few enough seconds to be counted by those. */
    private static final long SMALL_BYTES = 8 << 20;

    /** The fates of the records, and the question that they are of. */
    public final RejectCheck accounts;

    public final Query query;
    public final long records;

    /** What an error is in this log, if it has a field that tells, and how many records are. */
    public final @Nullable Condition isError;

    public final long errors;

    /** Each of {@link #PERCENTILES} of the durations; empty if there are none. */
    public final List<String> durations;

    /** Null if the logs have no times. */
    public final @Nullable Histogram timeline;

    public final List<TopValues> fields = new ArrayList<>();

    /** The other fields that could be asked for. */
    public final List<String> otherFields;

    /** The newest first. */
    public final List<byte[]> newest = new ArrayList<>();

    private final Passes passes;
    private final List<PassQuery> pass = new ArrayList<>();

    /** The commonest values of one field. Where {@link #isError} is known, a row's measure is its errors. */
    public static final class TopValues {
        public final String field;
        public final List<Row> rows;
        public final long distinct;

        TopValues(String field, PassQuery values) {
            this.field = field;
            rows = values.rows;
            distinct = values.group.keys;
        }
    }

    /** Reads the inputs. The question's fields come before those that are chosen for it. */
    public Overview(Passes passes) throws IOException {
        this.passes = passes;
        PassQuery total = ask(new PassQuery(passes.accounting().build()));
        query = total.query;
        FieldChoice choice = passes.surveyWithTimes(query);
        isError = choice.errorCondition();
        PassQuery ofErrors = ask(new PassQuery(countingErrors().build()));
        PassQuery ofDurations = choice.hasValues(DURATION) && choice.mayBeNumeric(DURATION)
                ? ask(PassQuery.ofMeasures(passes.following(), DURATION, PERCENTILES))
                : null;
        timeline = passes.isDated ? askTimeline() : null;
        askNewest();
        Set<String> names = new LinkedHashSet<>(passes.chosenFields);
        names.addAll(choice.toExplore());
        Map<String, PassQuery> values = new LinkedHashMap<>();
        names.forEach(name -> values.put(name, ask(PassQuery.ofTop(countingErrors(), List.of(name), TOP_VALUES))));

        passes.run(pass);

        accounts = passes.accountsOf(total);
        records = total.group.lines;
        errors = ofErrors.rows.stream().mapToLong(Overview::errorsOf).sum();
        durations = ofDurations == null ? List.of() : ofDurations.measures();
        values.forEach((name, top) -> fields.add(new TopValues(name, top)));
        otherFields = choice.limited(choice.toDescribe(passes.isDated));
        otherFields.addAll(choice.derived());
        otherFields.removeAll(names);
    }

    public static long errorsOf(Row row) {
        return row.measures.isEmpty() ? 0 : Long.parseLong(Objects.requireNonNullElse(row.measures.get(0), "0"));
    }

    private PassQuery ask(PassQuery next) {
        pass.add(next);
        return next;
    }

    private Query.Builder countingErrors() {
        Query.Builder counting = passes.following();
        if (isError != null) {
            counting.measures.add(Measure.parse("count:" + isError));
        }
        return counting;
    }

    private Histogram askTimeline() {
        boolean hasStart = query.since != Query.EARLIEST;
        boolean hasEnd = query.until != Query.LATEST;
        Histogram histogram = hasStart && hasEnd
                ? new Histogram("1s", query.until - query.since)
                : new Histogram(passes.storedBytes() < SMALL_BYTES ? "1s" : "1m", 0);
        // A bound with an offset may be on another clock than the logs are.
        if (hasStart && query.sinceOffset == Query.NO_OFFSET) {
            histogram.cover(query.since);
        }
        if (hasEnd && query.untilOffset == Query.NO_OFFSET) {
            histogram.cover(query.until);
        }
        Query.Builder periods = countingErrors();
        periods.period = requireNonNull(Period.parse(Math.min(histogram.seconds(), Period.SECONDS_PER_HOUR) + "s"));
        periods.minCount = 1; // Spares the rows of empty periods.
        ask(new PassQuery(periods.build()) {
            @Override
            public void row(Row row) {
                histogram.add(group.period, row.count, errorsOf(row));
            }
        });
        return histogram;
    }

    private void askNewest() {
        Query.Builder last = passes.following();
        last.newest = true;
        last.countAsked = false;
        last.sort = Query.BY_KEY;
        last.number = NEWEST_RECORDS;
        ask(new PassQuery(last.build()) {
            @Override
            public void row(Row row) {
                byte[] key = row.key.get(0);
                newest.add(Arrays.copyOfRange(key, NewestRecords.ORDER_BYTES, key.length));
            }
        });
    }
}
