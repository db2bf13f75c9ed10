package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import org.jspecify.annotations.Nullable;

/** Adds up what the reducers' {@link SetCounts} left, and writes the rows of {@code --overlap} or {@code --cohorts}. */
final class SetRows {
    private final Query query;
    private final SetQuestion question;
    private final RowSink sink;
    /** Each set's number, in the order of their names. */
    private final SortedMap<Span, Integer> sets = new TreeMap<>(Span::compare);

    private final List<long[]> counts = new ArrayList<>();

    SetRows(Query query, RowSink sink) {
        this.query = query;
        question = requireNonNull(query.sets);
        this.sink = sink;
    }

    void write(LineCursor ranked, List<String> warnings) throws IOException {
        ShuffleLine line = new ShuffleLine();
        Span name = new Span();
        while (ranked.nextInto(line)) {
            int first = numberOf(name.set(line.bytes, line.periodEnd + 1, line.keyEnd));
            int second = numberOf(name.set(line.bytes, line.keyEnd + 1, line.memberEnd));
            counts.get(first)[second] += line.count();
        }
        if (question.kind == SetQuestion.Kind.COHORTS) {
            writeCohorts();
        } else {
            writeOverlaps(warnings);
        }
    }

    private int numberOf(Span name) {
        Integer known = sets.get(name);
        if (known != null) {
            return known;
        }
        if (sets.size() == SetQuestion.MAX_SETS) {
            throw question.tooManySets();
        }
        sets.put(Span.of(name.toArray()), counts.size());
        counts.add(new long[SetQuestion.MAX_SETS]);
        return counts.size() - 1;
    }

    private void writeOverlaps(List<String> warnings) throws IOException {
        if (sets.size() < 2) {
            warnings.add("--overlap has no pair to show: " + (sets.isEmpty() ? "no" : "only one")
                    + " period or group has values of " + question.field);
        }
        List<byte[]> labels = labels(warnings);
        List<Integer> numbers = new ArrayList<>(sets.values());
        sink.begin(new RowGroup(Period.ALL.word(), 0, 0));
        for (int a = 0; a < numbers.size(); a++) {
            long[] ofA = counts.get(numbers.get(a));
            long sizeA = ofA[numbers.get(a)];
            for (int b = a + 1; b < numbers.size(); b++) {
                long sizeB = counts.get(numbers.get(b))[numbers.get(b)];
                long both = ofA[numbers.get(b)];
                List<@Nullable String> others =
                        Arrays.asList(Long.toString(sizeB), Long.toString(both), Long.toString(sizeA + sizeB - both));
                sink.row(new Row(1, List.of(labels.get(a), labels.get(b)), sizeA, others));
            }
        }
    }

    /** Each set's period and group, joined by spaces. */
    private List<byte[]> labels(List<String> warnings) {
        PeriodLabels periods = new PeriodLabels(query);
        List<GroupName> names = new ArrayList<>();
        for (Span set : sets.keySet()) {
            names.add(new GroupName(query, set));
            periods.observe(names.get(names.size() - 1));
        }
        periods.addWarnings(warnings);
        List<byte[]> labels = new ArrayList<>();
        for (GroupName name : names) {
            ByteBuilder label = new ByteBuilder();
            if (query.period != Period.ALL) {
                label.append(periods.labelOf(name)).appendByte(' ');
            }
            name.values.forEach(value -> label.append(value).appendByte(' '));
            label.setLength(label.length() - 1);
            labels.add(label.toArray());
        }
        return labels;
    }

    private void writeCohorts() throws IOException {
        List<Span> periods = calendar();
        sink.begin(new RowGroup(Period.ALL.word(), 0, 0));
        for (int first = 0; first < periods.size(); first++) {
            Integer cohort = sets.get(periods.get(first));
            if (cohort == null || counts.get(cohort)[cohort] == 0) {
                continue;
            }
            for (Span later : periods.subList(first, periods.size())) {
                Integer set = sets.get(later);
                long count = set == null ? 0 : counts.get(cohort)[set];
                sink.row(new Row(1, List.of(periods.get(first).toArray(), later.toArray()), count, List.of()));
            }
        }
    }

    /** Lists every period from the first to the last, empty ones included. */
    private List<Span> calendar() {
        List<Span> periods = new ArrayList<>();
        for (Span set : sets.keySet()) {
            while (!periods.isEmpty() && Span.compare(periods.get(periods.size() - 1), set) < 0) {
                if (periods.size() == SetQuestion.MAX_SETS) {
                    throw Failure.run(
                            "--cohorts takes at most " + SetQuestion.MAX_SETS + " periods, and these lines run"
                                    + " from " + sets.firstKey() + " to " + sets.lastKey()
                                    + "; narrow them with --since and --until, or take a longer --per");
                }
                periods.add(Span.of(
                        query.period.labelAfter(periods.get(periods.size() - 1).toString())));
            }
            if (periods.isEmpty()) {
                periods.add(set);
            }
        }
        return periods;
    }
}
