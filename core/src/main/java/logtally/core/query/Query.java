package logtally.core.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Wire;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.measure.Timestamps;
import org.jspecify.annotations.Nullable;

/** One question, fully resolved and immutable. Times are seconds since 1970 on the clock written in the logs. */
public final class Query {
    public static final int BY_COUNT = -1;
    public static final int BY_KEY = -2;
    public static final int BY_CHANGE = -3;
    public static final int NO_OFFSET = Timestamps.NO_OFFSET;
    public static final long EARLIEST = Long.MIN_VALUE;
    public static final long LATEST = Long.MAX_VALUE;

    public final Parsing parsing;
    /** Names, or numbers from 1. Empty for the whole line or, with measures, for no key. */
    public final List<String> fields;

    public final List<String> greps;
    public final List<String> vgreps;
    public final List<Substitution> seds;
    public final List<Condition> wheres;
    /** The files of the conditions' lists, by their paths as written. Only the mapping of lines needs them. */
    public final SortedMap<String, SideFile> listFiles;

    public final Period period;
    /** The fields whose values make the groups of each period. */
    public final List<String> by;

    /** The first and the last second that are kept. */
    public final long since;

    public final long until;
    /** If the bound was given with an offset, that offset in seconds east of UTC; otherwise {@link #NO_OFFSET}. */
    public final int sinceOffset;

    public final int untilOffset;
    /** How many seconds earlier the span lies that this one is compared with; 0 for none. */
    public final long compare;

    public final @Nullable SetQuestion sets;

    /** If set, these are counted in the place of a key. */
    public final @Nullable Features features;
    /** Whether {@code count} was among the measures. It adds no column, since every row has it. */
    public final boolean countAsked;

    public final List<Measure> measures;
    /** An index into {@link #measures}, or {@link #BY_COUNT}, {@link #BY_KEY} or {@link #BY_CHANGE}. */
    public final int sort;

    /** Whether the user chose the order, without which periods stay in the order of time. */
    private final boolean sortAsked;

    public final long minCount;
    /** Rows for each period; 0 is all. */
    public final long number;

    public final boolean approx;

    public final List<Alarm> alarms;
    /** Set for {@code export}, which writes records and counts none. */
    public final @Nullable Export export;

    /**
     * Whether it sees only the records that the first query of its group counts. The many queries of {@code describe}
     * and {@code why} share that one's filters this way, and leave the warnings to it.
     */
    public final boolean followsFirst;

    /** Whether its rows are the newest {@link #number} records, in the place of keys. It is sorted {@link #BY_KEY}. */
    public final boolean newest;

    /** Set by a bare {@code --sample}, which asks how each file is read. */
    private final boolean showsFormat;

    private Query(Builder builder) {
        parsing = builder.parsing.build();
        fields = List.copyOf(builder.fields);
        greps = List.copyOf(builder.greps);
        vgreps = List.copyOf(builder.vgreps);
        seds = List.copyOf(builder.seds);
        wheres = List.copyOf(builder.wheres);
        listFiles = Collections.unmodifiableSortedMap(new TreeMap<>(builder.listFiles));
        period = builder.period;
        since = builder.since;
        until = builder.until;
        sinceOffset = builder.sinceOffset;
        untilOffset = builder.untilOffset;
        compare = builder.compare;
        by = List.copyOf(builder.by);
        sets = builder.sets;
        countAsked = builder.countAsked;
        measures = List.copyOf(builder.measures);
        sort = builder.sort;
        sortAsked = builder.sortAsked;
        features = builder.features;
        followsFirst = builder.followsFirst;
        newest = builder.newest;
        minCount = builder.minCount;
        number = builder.number;
        approx = builder.approx;
        alarms = List.copyOf(builder.alarms);
        showsFormat = builder.showsFormat;
        export = builder.export;
    }

    public static boolean isNumber(String field) {
        for (int at = 0; at < field.length(); at++) {
            if (field.charAt(at) < '0' || field.charAt(at) > '9') {
                return false;
            }
        }
        return !field.isEmpty();
    }

    public boolean keyIsLine() {
        boolean asksForTotals = !measures.isEmpty() || countAsked || (period.isOfClock() && seds.isEmpty());
        return fields.isEmpty() && !asksForTotals && sets == null && features == null && export == null;
    }

    /** How many fields a key has in the result: none for measures over all lines, one after a sed. */
    public int keyColumns() {
        if (fields.isEmpty()) {
            return keyIsLine() || features != null ? 1 : 0;
        }
        return seds.isEmpty() ? fields.size() : 1;
    }

    /** How many fields lead a key on its way to the ranker: a period of the clock, and then those of {@link #by}. */
    public int groupColumns() {
        return (period.isOfClock() ? 1 : 0) + by.size();
    }

    public boolean isTimeline() {
        return period.isOfClock() && by.isEmpty() && keyColumns() == 0 && sets == null;
    }

    /**
     * Whether the periods themselves are ranked and cut to N, as they are under {@code --sort} with no key and no
     * groups.
     */
    public boolean ranksPeriods() {
        return sortAsked && sort != BY_KEY && period != Period.ALL && by.isEmpty() && keyColumns() == 0;
    }

    /** Whether the user asked for a count as a measure, so that a count of 0 must be shown. */
    public boolean asksForCount() {
        boolean asks = countAsked;
        for (Measure measure : measures) {
            asks |= measure.kind == MeasureKind.COUNT;
        }
        return asks;
    }

    /**
     * Whether a period carries its UTC offset, so that the hour which repeats when daylight saving ends is two periods.
     * Not for periods over an hour, nor with {@code --compare}, whose spans may differ in offset.
     */
    public boolean periodsHaveOffsets() {
        return period.isOfClock() && period.seconds <= Period.SECONDS_PER_HOUR && compare == 0;
    }

    /** What each {@link Tally} holds. */
    public MeasureKind[] tallyKinds() {
        return compare > 0 ? Measure.comparedKindsOf(measures) : Measure.kindsOf(measures);
    }

    /** The first second that is counted, which with {@code --compare} is in the earlier span. */
    public long firstSecond() {
        return since - compare;
    }

    public boolean needsTime() {
        return measuresTime() || period != Period.ALL || hasSpan();
    }

    /** Whether conditions or a span leave records out. */
    public boolean filtersByFields() {
        return !wheres.isEmpty() || hasSpan();
    }

    public boolean hasSpan() {
        return since != EARLIEST || until != LATEST;
    }

    public boolean filtersByText() {
        return !greps.isEmpty() || !vgreps.isEmpty();
    }

    /** Whether times are converted to a zone, or compared with an instant. */
    public boolean dependsOnZones() {
        return parsing.zone != null || sinceOffset != NO_OFFSET || untilOffset != NO_OFFSET;
    }

    public boolean measuresTime() {
        boolean measuresTime = false;
        for (Measure measure : measures) {
            measuresTime |= measure.kind.input.needsTime();
        }
        return measuresTime;
    }

    /** Every field that any part of the question mentions, and those that the {@code --let}s among them read. */
    public Set<String> fieldsUsed() {
        Set<String> used = new LinkedHashSet<>(fields);
        used.addAll(by);
        if (sets != null) {
            used.add(sets.field);
        }
        for (Condition where : wheres) {
            used.addAll(where.fields());
        }
        for (Measure measure : measures) {
            used.addAll(measure.fields);
        }
        for (Comparison feature : features == null ? List.<Comparison>of() : features.comparisons) {
            used.add(feature.field);
        }
        if (parsing.timeField != null) {
            used.add(parsing.timeField);
        }
        List<String> all = new ArrayList<>(used);
        for (int index = 0; index < all.size(); index++) {
            Let let = parsing.lets.get(parsing.unaliased(all.get(index)));
            if (let != null) {
                let.fields.stream().filter(used::add).forEach(all::add);
            }
        }
        return used;
    }

    /** The comparisons in {@code --where}, in measures and in {@code --let}. */
    public List<Comparison> comparisons() {
        List<Condition> all = new ArrayList<>(wheres);
        for (Measure measure : measures) {
            if (measure.condition != null) {
                all.add(measure.condition);
            }
        }
        for (Let let : parsing.lets.values()) {
            all.addAll(let.conditions);
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (Condition condition : all) {
            comparisons.addAll(condition.comparisons);
        }
        return comparisons;
    }

    /** The lookup tables, databases and lists that a Hadoop task must be given. */
    public List<SideFile> sideFiles() {
        List<SideFile> all = new ArrayList<>(parsing.sideFiles());
        all.addAll(listFiles.values());
        return all;
    }

    /** Whether any field is asked for by a name, or by its number in a given format. */
    public boolean usesNames() {
        for (String field : fieldsUsed()) {
            if (!isNumber(parsing.unaliased(field))) {
                return true;
            }
        }
        return !parsing.numbersAreWords();
    }

    /**
     * Whether this is one of Topfew's questions: its key is the whole line or numbered words, and it needs no name and no
     * time. Such a question is about physical lines. Any other is about the records that each file's format has.
     */
    public boolean isAboutLines() {
        return keyColumns() > 0 && !usesNames() && !needsTime() && !showsFormat && export == null;
    }

    public Builder toBuilder() {
        Wire.Writer out = new Wire.Writer();
        write(out);
        return readBuilder(new Wire.Reader(out.toBytes()));
    }

    public void write(Wire.Writer out) {
        parsing.write(out).texts(fields).texts(greps).texts(vgreps);
        out.list(seds, (sed, to) -> to.text(sed.pattern).text(sed.template));
        out.list(wheres, (where, to) -> to.text(where.toString()));
        out.text(period.toString()).number(since).number(until);
        out.number(sinceOffset)
                .number(untilOffset)
                .number(compare)
                .texts(by)
                .flag(countAsked)
                .flag(sets != null);
        if (sets != null) {
            out.text(sets.kind.name()).text(sets.field);
        }
        out.list(measures, (measure, to) -> to.text(measure.withName()));
        out.flag(followsFirst).flag(newest).flag(sortAsked).flag(features != null);
        if (features != null) {
            features.write(out);
        }
        out.number(sort).number(minCount).number(number).flag(approx).flag(showsFormat);
        out.flag(export != null);
        if (export != null) {
            export.write(out);
        }
        out.list(alarms, (alarm, to) -> to.text(alarm.toString()));
        out.list(listFiles.entrySet(), (file, to) -> file.getValue().write(to.text(file.getKey())));
    }

    public static Query read(Wire.Reader in) {
        return readBuilder(in).build();
    }

    private static Builder readBuilder(Wire.Reader in) {
        Builder query = new Builder();
        Parsing.read(in, query.parsing);
        query.fields.addAll(in.texts());
        query.greps.addAll(in.texts());
        query.vgreps.addAll(in.texts());
        query.seds.addAll(in.list(from -> new Substitution(from.text(), from.text())));
        query.wheres.addAll(in.list(from -> Condition.parse(from.text())));
        query.period = requireNonNull(Period.parse(in.text()));
        query.since = in.number();
        query.until = in.number();
        query.sinceOffset = in.integer();
        query.untilOffset = in.integer();
        query.compare = in.number();
        query.by.addAll(in.texts());
        query.countAsked = in.flag();
        query.sets = in.flag() ? new SetQuestion(SetQuestion.Kind.valueOf(in.text()), in.text()) : null;
        query.measures.addAll(in.list(from -> Measure.parse(from.text())));
        query.followsFirst = in.flag();
        query.newest = in.flag();
        query.sortAsked = in.flag();
        query.features = in.flag() ? Features.read(in) : null;
        query.sort = in.integer();
        query.minCount = in.number();
        query.number = in.number();
        query.approx = in.flag();
        query.showsFormat = in.flag();
        query.export = in.flag() ? Export.read(in) : null;
        query.alarms.addAll(in.list(from -> new Alarm(from.text())));
        for (int left = in.integer(); left > 0; left--) {
            query.listFiles.put(in.text(), SideFile.read(in));
        }
        return query;
    }

    /** The same fields, open to change. */
    public static final class Builder {
        public final Parsing.Builder parsing = new Parsing.Builder();
        public final List<String> fields = new ArrayList<>();
        public final List<String> greps = new ArrayList<>();
        public final List<String> vgreps = new ArrayList<>();
        public final List<Substitution> seds = new ArrayList<>();
        public final List<Condition> wheres = new ArrayList<>();
        public final Map<String, SideFile> listFiles = new TreeMap<>();
        public Period period = Period.ALL;
        public long since = EARLIEST;
        public long until = LATEST;
        public int sinceOffset = NO_OFFSET;
        public int untilOffset = NO_OFFSET;
        public long compare;
        public final List<String> by = new ArrayList<>();
        public @Nullable SetQuestion sets;
        public boolean countAsked;
        public final List<Measure> measures = new ArrayList<>();
        public @Nullable Features features;
        public int sort = BY_COUNT;
        public boolean sortAsked;
        public boolean followsFirst;
        public boolean newest;
        public long minCount;
        public long number = 10;
        public boolean approx;
        public boolean showsFormat;
        public @Nullable Export export;
        public final List<Alarm> alarms = new ArrayList<>();

        public Query build() {
            Query query = new Query(this);
            QueryRules.check(query);
            return query;
        }
    }
}
