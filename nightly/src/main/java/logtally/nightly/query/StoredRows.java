package logtally.report;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import logtally.core.bytes.Span;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.Resources;
import logtally.reducer.RaisedAlarm;
import logtally.reducer.sort.RunFile;
import logtally.report.page.DayFacts;
import logtally.report.page.ShownReport;
import logtally.report.page.StoredKeys;
import logtally.report.state.LeadingKeys;
import logtally.report.state.Tallies;
import logtally.report.state.TallyCursor;
import logtally.report.state.TallyStore;
import org.jspecify.annotations.Nullable;

/** Reads rows and counts from the tallies of one report's days, as little of them as will give the exact answer. */
final class StoredRows {
    /** Bounds the leading keys that are remembered, at some tens of megabytes. */
    private static final int MAX_REMEMBERED_KEYS = 300_000;

    private static final byte[] PREFIX = ShuffleLine.prefix(0, Period.ALL.word());

    private final TallyStore store;
    private final Resources resources;
    /** The least recently used first. */
    private final Map<Tallies, LeadingKeys> remembered = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    private long rememberedKeys;

    /** Safe for many threads. */
    StoredRows(TallyStore store, Resources resources) {
        this.store = store;
        this.resources = resources;
    }

    List<Row> top(Query query, List<Tallies> days, int limit) throws IOException {
        boolean byLines = query.sort == Query.BY_COUNT && query.by.isEmpty();
        List<Map.Entry<String, Long>> proven = byLines ? provenTop(days, limit) : null;
        if (proven == null) {
            return rank(query, days, null, limit);
        }
        proven.removeIf(key -> key.getValue() < query.minCount);
        if (!query.measures.isEmpty()) {
            return rank(query, days, proven.stream().map(Map.Entry::getKey).collect(toList()), limit);
        }
        List<Row> rows = new ArrayList<>();
        for (Map.Entry<String, Long> key : proven) {
            List<byte[]> fields = StoredKeys.fieldsOf(key.getKey(), query.keyColumns());
            rows.add(new Row(rows.size() + 1L, fields, key.getValue(), List.of()));
        }
        return rows;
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
        long[] sums = new long[keys.size()];
        for (Tallies day : days) {
            long[] counts = counts(day, keys);
            Arrays.setAll(sums, index -> sums[index] + counts[index]);
        }
        List<Map.Entry<String, Long>> ranked = new ArrayList<>();
        for (int index = 0; index < sums.length; index++) {
            ranked.add(Map.entry(keys.get(index), sums[index]));
        }
        ranked.sort(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey));
        return ranked.subList(0, Math.min(limit, ranked.size()));
    }

    Map<String, Row> rowsOf(ShownReport report, List<Tallies> days, Collection<String> keys) throws IOException {
        Query.Builder every = report.query.toBuilder();
        every.minCount = 0;
        every.number = 0;
        Map<String, Row> rows = new HashMap<>();
        rank(every.build(), days, keys, keys.size()).forEach(row -> rows.put(StoredKeys.of(row.key), row));
        return rows;
    }

    List<RaisedAlarm> alarms(Tallies day) throws IOException {
        Query.Builder query = day.definition.query().toBuilder();
        query.period = Period.ALL;
        query.number = 1;
        return StoredRanker.write(store.read(day, PREFIX), query.build(), resources, new StoredRanker.First(0)).alarms;
    }

    /** Of some keys, or of all. */
    private List<Row> rank(Query ranked, List<Tallies> days, @Nullable Collection<String> keys, int limit)
            throws IOException {
        if (keys != null && keys.isEmpty()) {
            return List.of();
        }
        List<Span> starts = keys == null
                ? null
                : keys.stream().sorted().map(StoredRows::startOf).collect(toList());
        List<Supplier<LineCursor>> cursors = new ArrayList<>();
        for (Tallies day : days) {
            cursors.add(() -> starts == null
                    ? store.read(day, PREFIX)
                    : store.read(day, PREFIX).startingWith(starts));
        }
        Query.Builder query = ranked.toBuilder();
        query.period = Period.ALL;
        query.alarms.clear();
        query.number = query.by.isEmpty() || query.number == 0 ? limit : Math.min(limit, query.number);
        StoredRanker.First first = new StoredRanker.First(limit);
        try (RunFile scratch = new RunFile(resources.tempDir)) {
            LineCursor lines = days.size() == 1 ? cursors.get(0).get() : Rollup.merged(cursors, scratch);
            StoredRanker.write(lines, query.build(), resources, first);
        }
        return first.rows;
    }

    private static Span startOf(String key) {
        return StoredKeys.bytesOf(key + (char) ShuffleLine.TAB);
    }

    long[] counts(Tallies day, List<String> keys) throws IOException {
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
                    if (lines.skipTo(startOf(key.getKey())) && lines.nextInto(line)) {
                        counts[key.getValue()] = line.count();
                    }
                }
            }
        }
        return counts;
    }

    /** By the last field of the keys. A key whose last field is no hour is left out. */
    long[] hours(Tallies day) throws IOException {
        long[] hours = new long[DayFacts.HOURS];
        try (LineCursor lines = store.read(day, PREFIX)) {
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
