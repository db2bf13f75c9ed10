package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.KeyTable;

/**
 * Reduces the lines of a {@link SetQuestion}. The sets of one member stream past together, so none is ever held. It
 * leaves a {@link RankedLine} for each pair, with their names as its rank and key, and counts that add up across reducers.
 */
final class SetReducer {
    private final Query query;
    private final SetQuestion question;
    /** A set's payload is its number from 1. */
    private final KeyTable sets = new KeyTable(Hash.random());

    private final List<Span> names = new ArrayList<>();
    /** By the numbers of two sets: the members of both or, for cohorts, those of the second that began in the first. */
    private final List<long[]> counts = new ArrayList<>();

    /** For each set, a bit for each of up to 64 members. A pair is then counted for all of them at once. */
    private final long[] holds = new long[SetQuestion.MAX_SETS];
    /** The sets that hold any of those. */
    private final int[] holding = new int[SetQuestion.MAX_SETS];

    private int holdingCount;

    SetReducer(Query query) {
        this.query = query;
        question = requireNonNull(query.sets);
    }

    void reduce(LineCursor sorted, Ranker ranker, LineSink lineCounts) throws IOException {
        ShuffleLine line = new ShuffleLine();
        ByteBuilder member = new ByteBuilder();
        Span span = new Span();
        long bit = 0;
        while (sorted.nextInto(line)) {
            if (line.isAccount()) {
                lineCounts.accept(span.set(line.bytes, line.from, line.to));
                continue;
            }
            int order = Bytes.compareNear(member.bytes(), 0, member.length(), line.bytes, line.from, line.keyEnd + 1);
            if (order > 0) {
                throw CombinedLines.outOfOrder(line);
            }
            if (order < 0) {
                member.clear().append(line.bytes, line.from, line.keyEnd + 1);
                bit <<= 1;
            }
            if (bit == 0) {
                countPairs();
                bit = 1;
            }
            add(numberOf(span.set(line.bytes, line.keyEnd + 1, line.memberEnd)), bit);
        }
        countPairs();
        passCounts(ranker);
    }

    private void add(int set, long member) {
        if (holds[set] == 0) {
            holding[holdingCount++] = set;
        }
        holds[set] |= member;
    }

    private int numberOf(Span set) {
        int address = sets.entryOf(0, set);
        if (sets.entries.payload(address) == 0) {
            if (names.size() == SetQuestion.MAX_SETS) {
                throw question.tooManySets();
            }
            names.add(rankedName(set));
            counts.add(new long[SetQuestion.MAX_SETS]);
            sets.entries.setPayload(address, names.size());
        }
        return (int) sets.entries.payload(address) - 1;
    }

    private Span rankedName(Span set) {
        int labelEnd = Keys.endOfField(set.bytes, set.from, set.to);
        if (labelEnd == set.to) {
            throw Failure.run("a line names no set; give map and reduce the same options");
        }
        ByteBuilder name = new ByteBuilder().append(set.bytes, set.from, labelEnd);
        GroupName.append(query, new Span().set(set.bytes, labelEnd + 1, set.to), new Decimal(), name);
        return name.into(new Span());
    }

    private void countPairs() {
        sortHolding();
        long seen = 0;
        for (int first = 0; first < holdingCount; first++) {
            long members = holds[holding[first]];
            long counted = question.kind == SetQuestion.Kind.COHORTS ? members & ~seen : members;
            seen |= members;
            long[] ofFirst = counts.get(holding[first]);
            for (int second = first; second < holdingCount && counted != 0; second++) {
                ofFirst[holding[second]] += Long.bitCount(counted & holds[holding[second]]);
            }
            holds[holding[first]] = 0;
        }
        holdingCount = 0;
    }

    /** By name, which for periods is by time. It costs no more than counting the pairs. */
    private void sortHolding() {
        for (int next = 1; next < holdingCount; next++) {
            int set = holding[next];
            int at = next;
            for (; at > 0 && Span.compare(names.get(holding[at - 1]), names.get(set)) > 0; at--) {
                holding[at] = holding[at - 1];
            }
            holding[at] = set;
        }
    }

    private void passCounts(Ranker ranker) {
        byte[] prefix = ShuffleLine.prefix(0, Period.ALL.word());
        for (int first = 0; first < names.size(); first++) {
            for (int second = 0; second < names.size(); second++) {
                long count = counts.get(first)[second];
                if (count > 0) {
                    ByteBuilder line = ranker.line.clear().append(prefix).append(names.get(first));
                    line.appendByte(ShuffleLine.TAB).append(names.get(second)).appendByte(ShuffleLine.TAB);
                    ranker.pass(line.appendDecimal(count).into(ranker.span));
                }
            }
        }
    }
}
