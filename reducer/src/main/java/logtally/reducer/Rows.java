package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import logtally.reducer.sort.LineSorter;
import org.jspecify.annotations.Nullable;

/** The last step of both engines: from the merged {@link RankedLine}s of one query to its rows. */
public final class Rows {
    /** The memory for a result that must be read twice. The rest goes to disk. */
    private static final long HELD_BYTES = 8 << 20;
    /** Fewer rows of a group do not repay starting threads. */
    private static final long PARALLEL_FROM_RANK = 10_000;

    /** What the user should be told once the rows are written. */
    public final List<String> warnings = new ArrayList<>();

    public final List<RaisedAlarm> alarms = new ArrayList<>();

    private final Query query;
    private final long error;
    private final int threads;
    private final RowSink sink;

    private final PeriodLabels labels;
    private final AlarmCheck alarmCheck;
    private final @Nullable TimelineGaps gaps;
    private final ShuffleLine line = new ShuffleLine();
    private final RowDecoder decoder;
    /** The group that was read last, and its lines, keys and earlier lines. */
    private final ByteBuilder name = new ByteBuilder();

    private final long[] totals = new long[3];
    private final Span span = new Span();
    private @Nullable Row emptyRow;

    private Rows(Query query, long error, int threads, RowSink sink) {
        this.threads = threads;
        decoder = new RowDecoder(query, error);
        this.query = query;
        this.error = error;
        this.sink = sink;
        labels = new PeriodLabels(query);
        alarmCheck = new AlarmCheck(query, labels);
        gaps = query.isTimeline() && query.minCount == 0 ? new TimelineGaps(query, labels, warnings) : null;
    }

    /**
     * Writes the first N rows of each period and group, and finishes the sink. {@code error} is
     * shown with {@code --approx}.
     */
    public static Rows write(Query query, LineCursor lines, long error, Path tempDir, int threads, RowSink sink)
            throws IOException {
        Rows rows = new Rows(query, error, threads, sink);
        LineCursor ranked = rows.alarmCheck.takeFrom(lines);
        if (query.sets != null) {
            new SetRows(query, sink).write(ranked, rows.warnings);
        } else if (query.groupColumns() == 0 && !query.ranksPeriods()) {
            rows.writeAll(ranked);
        } else {
            try (LineSorter copy = new LineSorter(HELD_BYTES, tempDir)) {
                rows.survey(ranked, copy);
                if (query.ranksPeriods()) {
                    rows.writeBestPeriods(copy.sorted(), tempDir);
                } else {
                    rows.writeAll(copy.sorted());
                }
            }
        }
        sink.finish();
        rows.alarms.addAll(rows.alarmCheck.finish());
        return rows;
    }

    /**
     * A first pass, which copies the lines. Labels, the scale of a timeline and the limit on files depend on all
     * groups.
     */
    private void survey(LineCursor ranked, LineSorter copy) throws IOException {
        LineCursor copying = () -> {
            Span next = ranked.next();
            if (next != null) {
                copy.add(next);
            }
            return next;
        };
        long groups = 0;
        long mostLines = 0;
        for (boolean more = copying.nextInto(line); more; groups++) {
            more = readTotals(copying);
            if (query.period.isOfClock()) {
                labels.observe(new GroupName(query, name.into(span)));
            }
            mostLines = Math.max(mostLines, totals[0]);
            while (more && !RankedLine.isTotal(line)) {
                more = copying.nextInto(line);
            }
        }
        labels.addWarnings(warnings);
        sink.expect(groups, mostLines);
    }

    /** Each period has one row, which has a rank already. Empty periods are checked for alarms, but not listed. */
    private void writeBestPeriods(LineCursor byTime, Path tempDir) throws IOException {
        try (LineSorter byRank = new LineSorter(HELD_BYTES, tempDir)) {
            ByteBuilder rankFirst = new ByteBuilder();
            while (byTime.nextInto(line)) {
                if (!RankedLine.isTotal(line)) {
                    rankFirst.clear().append(line.bytes, line.periodEnd + 1, line.keyEnd + 1);
                    byRank.add(rankFirst.append(line.bytes, line.from, line.to).into(span));
                    if (gaps != null && !query.alarms.isEmpty()) {
                        gaps.fillUpTo(
                                requireNonNull(groupOfLine().clockPeriod),
                                period -> alarmCheck.checkEmpty(period, emptyRow()));
                    }
                }
            }
            if (rankFirst.length() == 0) {
                writeAll(byTime);
            }
            writeRankedPeriods(byRank.sorted());
        }
    }

    private void writeRankedPeriods(LineCursor rankFirst) throws IOException {
        Span next = rankFirst.next();
        for (long rank = 1; next != null && (query.number == 0 || rank <= query.number); rank++) {
            line.set(span.set(next.bytes, Bytes.indexOf(next.bytes, next.from, next.to, ShuffleLine.TAB) + 1, next.to));
            Row row = decoder.row(rank, line);
            long earlier = query.compare > 0 ? Long.parseLong(requireNonNull(row.measures.get(0))) : 0;
            sink.begin(new RowGroup(labels.labelOf(groupOfLine()), List.of(), row.count, 1, earlier));
            sink.row(row);
            next = rankFirst.next();
        }
    }

    private GroupName groupOfLine() {
        return new GroupName(query, span.set(line.bytes, line.queryEnd + 1, line.periodEnd));
    }

    private void writeAll(LineCursor ranked) throws IOException {
        boolean more = ranked.nextInto(line);
        boolean isOneRow = query.period == Period.ALL && query.by.isEmpty() && query.keyColumns() == 0;
        if (!more && query.keyColumns() == 0 && query.minCount == 0) {
            alarmCheck.checkEmpty("", emptyRow());
        }
        if (!more && isOneRow && query.asksForCount() && query.minCount == 0) {
            sink.begin(new RowGroup(Period.ALL.word(), 0, 0));
            sink.row(emptyRow());
        }
        while (more) {
            more = writeGroup(ranked);
        }
    }

    /** Starts at {@link #line}, and leaves there the first line after its group. Returns whether there is one. */
    private boolean writeGroup(LineCursor ranked) throws IOException {
        boolean more = readTotals(ranked);
        GroupName group = new GroupName(query, name.into(span));
        if (gaps != null) {
            gaps.fillUpTo(requireNonNull(group.clockPeriod), this::writeEmpty);
        }
        sink.begin(new RowGroup(labels.labelOf(group), group.values, totals[0], totals[1], totals[2]));
        for (long rank = 1; more && !RankedLine.isTotal(line); more = ranked.nextInto(line), rank++) {
            if (rank == PARALLEL_FROM_RANK
                    && query.number == 0
                    && threads > 1
                    && sink.fork(new ByteArrayOutputStream()) != null) {
                return writeRestInParallel(ranked);
            }
            if (query.number == 0 || rank <= query.number) {
                sink.row(decoder.row(rank, line));
            }
        }
        return more;
    }

    /** Starts and ends as {@link #writeGroup} does. */
    private boolean writeRestInParallel(LineCursor ranked) throws IOException {
        Span next = span.set(line.bytes, line.from, line.to);
        try (ParallelRows rest =
                new ParallelRows(() -> new RowDecoder(query, error), sink, threads, PARALLEL_FROM_RANK)) {
            for (; next != null && !RankedLine.isTotal(next); next = ranked.next()) {
                rest.add(next);
            }
            rest.finish();
        }
        if (next != null) {
            line.set(next);
        }
        return next != null;
    }

    private void writeEmpty(String period) throws IOException {
        sink.begin(new RowGroup(period, 0, 0));
        sink.row(emptyRow());
        alarmCheck.checkEmpty(period, emptyRow());
    }

    private boolean readTotals(LineCursor ranked) throws IOException {
        name.clear().append(line.bytes, line.queryEnd + 1, line.periodEnd).into(span);
        Arrays.fill(totals, 0);
        boolean more = true;
        while (more && RankedLine.isTotal(line) && span.contentEquals(line.bytes, line.queryEnd + 1, line.periodEnd)) {
            String[] numbers = RankedLine.numbers(line);
            for (int i = 0; i < numbers.length; i++) {
                totals[i] += Long.parseLong(numbers[i]);
            }
            more = ranked.nextInto(line);
        }
        return more;
    }

    private Row emptyRow() {
        if (emptyRow == null) {
            ByteBuilder text = new ByteBuilder().append("\t\t\t\t");
            Ranking.appendNumbers(query, 0, 0, new Tally(query.tallyKinds()), text);
            emptyRow = decoder.row(1, new ShuffleLine().set(text.into(new Span())));
        }
        return emptyRow;
    }
}
