package logtally.nightly.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowSink;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.Planner;
import logtally.job.Resources;
import logtally.nightly.state.LeadingKeys;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.Tallies;
import logtally.nightly.state.TallyCursor;
import logtally.nightly.state.TallyStore;
import logtally.reducer.RaisedAlarm;
import org.jspecify.annotations.Nullable;

/** Answers {@link TallyQuery}s from one manifest's tallies, and reads as little as gives the exact answer. Safe for many threads. */
public final class TallyReader {
    /** The days' leading keys seldom settle a longer list than this, so it is not tried. */
    private static final int MAX_PROVEN_ROWS = 256;
    /** Bounds the leading keys that are remembered, at some tens of megabytes. */
    private static final int MAX_REMEMBERED_KEYS = 300_000;

    private static final byte[] PREFIX = ShuffleLine.prefix(0, Period.ALL.word());

    final TallyStore store;

    private final Manifest manifest;
    private final Resources resources;
    /** The least recently used first. */
    private final Map<Tallies, LeadingKeys> remembered = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    private long rememberedKeys;

    public TallyReader(Manifest manifest, TallyStore store, Resources resources) {
        this.manifest = manifest;
        this.store = store;
        this.resources = resources;
    }

    /** The whole answer, with its totals. */
    public Rollup open(TallyQuery query) throws IOException {
        return new Rollup(query, this, resources, resources.memory);
    }

    /** As {@link #open} and {@link Rollup#write}, within a share of the memory, since many threads may do so at once. */
    public List<RaisedAlarm> write(TallyQuery query, RowSink sink) throws IOException {
        try (Rollup answer = new Rollup(query, this, resources, resources.memory / Planner.OPENING_THREADS)) {
            return answer.write(sink);
        }
    }

    /** The first rows of the answer, as {@link FirstRows} has them. It narrows the query to them, so that few keys are read. */
    public List<Row> rows(TallyQuery query, int limit) throws IOException {
        List<Map.Entry<String, Long>> proven =
                ranksAllKeysByLines(query) && limit <= MAX_PROVEN_ROWS ? provenTop(talliesOf(query), limit) : null;
        if (proven != null && query.definition.query().measures.isEmpty()) {
            return rowsOfCounts(query, proven);
        }

        query.number = query.number == 0 ? limit : Math.min(limit, query.number);
        query.keys = proven == null
                ? query.keys
                : proven.stream().map(Map.Entry::getKey).collect(toList());
        FirstRows first = new FirstRows(limit);
        write(query, first);
        return first.rows;
    }

    private static boolean ranksAllKeysByLines(TallyQuery query) {
        Query counted = query.definition.query();
        boolean isOneList = query.period == Period.ALL && query.by.isEmpty() && counted.by.isEmpty();
        return isOneList
                && query.sort == Query.BY_COUNT
                && query.sets == null
                && query.daysEarlier == 0
                && query.keys == null
                && query.wheres.isEmpty();
    }

    private static List<Row> rowsOfCounts(TallyQuery query, List<Map.Entry<String, Long>> ranked) {
        List<Row> rows = new ArrayList<>();
        for (Map.Entry<String, Long> key : ranked) {
            if (key.getValue() >= query.minCount && (query.number == 0 || rows.size() < query.number)) {
                List<byte[]> fields = StoredKeys.fieldsOf(
                        key.getKey(), query.definition.query().keyColumns());
                rows.add(new Row(rows.size() + 1L, fields, key.getValue(), List.of()));
            }
        }
        return rows;
    }

    private List<Tallies> talliesOf(TallyQuery query) {
        return query.days.stream().map(day -> talliesOf(query, day)).collect(toList());
    }

    Tallies talliesOf(TallyQuery query, LocalDate day) {
        return requireNonNull(requireNonNull(manifest.days.get((int) day.toEpochDay()))
                .tallies
                .get(query.report));
    }

    /**
     * The keys with the most lines, from each day's leading keys, as in Fagin's threshold algorithm. Null if a key that
     * leads on no day could still be among them.
     */
    private @Nullable List<Map.Entry<String, Long>> provenTop(List<Tallies> days, int limit) throws IOException {
        // For each key, its lines on the days that it leads, and the bounds of those days.
        Map<String, long[]> seen = new HashMap<>();
        long unseen = 0;
        for (Tallies day : days) {
            LeadingKeys leaders = leadersOf(day);
            unseen += leaders.bound;
            addLeaders(leaders, seen);
        }
        long[] known =
                seen.values().stream().mapToLong(sums -> sums[0]).sorted().toArray();
        long threshold = known.length < limit ? 0 : known[known.length - limit];
        if (unseen > 0 && unseen >= threshold) {
            return null;
        }
        return first(keysThatMayReach(threshold, seen, unseen), days, limit);
    }

    private static void addLeaders(LeadingKeys leaders, Map<String, long[]> seen) {
        for (Map.Entry<String, Long> leader : leaders.counts.entrySet()) {
            long[] sums = seen.computeIfAbsent(leader.getKey(), unused -> new long[2]);
            sums[0] += leader.getValue();
            sums[1] += leaders.bound;
        }
    }

    private static List<String> keysThatMayReach(long threshold, Map<String, long[]> seen, long allBounds) {
        List<String> candidates = new ArrayList<>();
        for (Map.Entry<String, long[]> key : seen.entrySet()) {
            if (key.getValue()[0] + allBounds - key.getValue()[1] >= threshold) {
                candidates.add(key.getKey());
            }
        }
        return candidates;
    }

    private List<Map.Entry<String, Long>> first(List<String> keys, List<Tallies> days, int limit) throws IOException {
        long[] sums = counts(days, keys);
        List<Map.Entry<String, Long>> ranked = new ArrayList<>();
        for (int index = 0; index < sums.length; index++) {
            ranked.add(Map.entry(keys.get(index), sums[index]));
        }
        ranked.sort(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey));
        return ranked.subList(0, Math.min(limit, ranked.size()));
    }

    /** The lines of each of the query's {@link TallyQuery#keys}, in their order. */
    public long[] counts(TallyQuery query) throws IOException {
        return counts(talliesOf(query), requireNonNull(query.keys));
    }

    private long[] counts(List<Tallies> days, List<String> keys) throws IOException {
        long[] sums = new long[keys.size()];
        for (Tallies day : days) {
            long[] counts = counts(day, keys);
            Arrays.setAll(sums, index -> sums[index] + counts[index]);
        }
        return sums;
    }

    private long[] counts(Tallies day, List<String> keys) throws IOException {
        LeadingKeys leaders = leadersOf(day);
        long[] counts = new long[keys.size()];
        SortedMap<String, Integer> unknown = new TreeMap<>();
        for (int index = 0; index < counts.length; index++) {
            counts[index] = leaders.counts.getOrDefault(keys.get(index), 0L);
            if (counts[index] == 0 && leaders.bound > 0) {
                unknown.put(keys.get(index), index);
            }
        }
        if (!unknown.isEmpty()) {
            try (TallyCursor lines = store.read(day, PREFIX)) {
                ShuffleLine line = new ShuffleLine();
                for (Map.Entry<String, Integer> key : unknown.entrySet()) {
                    if (lines.skipTo(StoredKeys.startOfLines(key.getKey())) && lines.nextInto(line)) {
                        counts[key.getValue()] = line.count();
                    }
                }
            }
        }
        return counts;
    }

    /** The lines of one key in each hour, for a query of a report that {@link ShownReport#endsWithHour}. */
    public long[] hours(TallyQuery query, String key) throws IOException {
        List<String> keys = new ArrayList<>();
        for (int hour = 0; hour < DayFacts.HOURS; hour++) {
            keys.add(StoredKeys.withHour(key, hour));
        }
        return counts(talliesOf(query), keys);
    }

    /** The lines of a query of one day, by the hour in the last field of the keys. A key with no hour there is left out. */
    public long[] hours(TallyQuery query) throws IOException {
        long[] hours = new long[DayFacts.HOURS];
        try (LineCursor lines = store.read(talliesOf(query, query.days.first()), PREFIX)) {
            for (ShuffleLine line = new ShuffleLine(); lines.nextInto(line); ) {
                int at = line.keyEnd - 2;
                boolean isField = at == line.periodEnd + 1 || line.bytes[at - 1] == Keys.FIELD_JOINER;
                int tens = Character.digit(line.bytes[at], 10);
                int ones = Character.digit(line.bytes[at + 1], 10);
                if (isField && tens >= 0 && ones >= 0 && 10 * tens + ones < hours.length) {
                    hours[10 * tens + ones] += line.count();
                }
            }
        }
        return hours;
    }

    private LeadingKeys leadersOf(Tallies day) throws IOException {
        LeadingKeys leaders;
        synchronized (remembered) {
            leaders = remembered.get(day);
        }
        if (leaders == null) {
            leaders = store.leadingKeys(day);
            remember(day, leaders);
        }
        return leaders;
    }

    private void remember(Tallies day, LeadingKeys leaders) {
        synchronized (remembered) {
            rememberedKeys += remembered.put(day, leaders) == null ? leaders.counts.size() : 0;
            for (Iterator<LeadingKeys> oldest = remembered.values().iterator();
                    rememberedKeys > MAX_REMEMBERED_KEYS; ) {
                rememberedKeys -= oldest.next().counts.size();
                oldest.remove();
            }
        }
    }
}
