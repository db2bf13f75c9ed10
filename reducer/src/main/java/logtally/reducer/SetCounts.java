package logtally.reducer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.ShuffleLine;
import logtally.core.table.KeyTable;

/**
 * What one reducer knows of a {@link SetQuestion}: a count for each pair of sets, and no member. It leaves a {@link
 * RankedLine} for each pair, with their names as its rank and key, and counts that add up across reducers.
 */
final class SetCounts {
    private final Query query;
    private final SetQuestion question;
    /** A set's payload is its number from 1. */
    private final KeyTable sets = new KeyTable(Hash.random());

    private final List<Span> names = new ArrayList<>();
    /** The sets' numbers in the order of their names, which for periods is that of time. */
    private final int[] inOrder = new int[SetQuestion.MAX_SETS];
    /** By the numbers of two sets: the members of both or, for cohorts, those of the second that began in the first. */
    private final List<long[]> counts = new ArrayList<>();

    /** For each set, a bit for each of up to 64 members. A pair is then counted for all of them at once. */
    private final long[] holds = new long[SetQuestion.MAX_SETS];
    /** The sets that hold any of the current 64 members. */
    private final int[] holding = new int[SetQuestion.MAX_SETS];

    SetCounts(Query query) {
        this.query = query;
        question = requireNonNull(query.sets);
    }

    /** Takes a set's name as a mapper spells it. */
    int numberOf(Span set) {
        int address = sets.entryOf(0, set);
        if (sets.entries.payload(address) == 0) {
            addSet(rankedName(set));
            sets.entries.setPayload(address, names.size());
        }
        return (int) sets.entries.payload(address) - 1;
    }

    private void addSet(Span name) {
        if (names.size() == SetQuestion.MAX_SETS) {
            throw question.tooManySets();
        }
        int at = names.size();
        for (; at > 0 && Span.compare(names.get(inOrder[at - 1]), name) > 0; at--) {
            inOrder[at] = inOrder[at - 1];
        }
        inOrder[at] = names.size();
        names.add(name);
        counts.add(new long[SetQuestion.MAX_SETS]);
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

    int size() {
        return names.size();
    }

    /** Puts some of the current 64 members in a set. */
    void add(int set, long members) {
        holds[set] |= members;
    }

    /** Counts the current members, all of whose sets have been added, and starts on the next 64. */
    void countPairs() {
        int size = 0;
        for (int nth = 0; nth < names.size(); nth++) {
            holding[size] = inOrder[nth];
            size += holds[inOrder[nth]] != 0 ? 1 : 0;
        }
        long seen = 0;
        for (int first = 0; first < size; first++) {
            long members = holds[holding[first]];
            long counted = question.kind == SetQuestion.Kind.COHORTS ? members & ~seen : members;
            seen |= members;
            long[] ofFirst = counts.get(holding[first]);
            for (int second = first; second < size && counted != 0; second++) {
                ofFirst[holding[second]] += Long.bitCount(counted & holds[holding[second]]);
            }
            holds[holding[first]] = 0;
        }
    }

    void passTo(Ranker ranker) {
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
