package logtally.core.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.shuffle.Keys;

/**
 * Fills a {@link TallyTable} for a {@link SetQuestion}. An entry's key is a member, and its payload has a bit for each
 * set that holds it. Its period tells which 64 sets those are.
 */
public final class SetMembers {
    /** Takes a member of the set with that number. Its hash is the same in every thread. */
    public interface Sink {
        void accept(long hash, int set, Span member);
    }

    private final Query query;
    private final KeyTable members;
    private final KeyLookup memberLookup;
    /** A set's payload is its number from 1. */
    private final KeyTable sets;

    private final KeyLookup setLookup;
    private final List<byte[]> names = new ArrayList<>();
    private final long[] bits = new long[Batch.CAPACITY];

    SetMembers(Query query, KeyTable members, KeyLookup memberLookup, Hash hash) {
        this.query = query;
        this.members = members;
        this.memberLookup = memberLookup;
        sets = new KeyTable(hash);
        setLookup = new KeyLookup(sets, hash);
    }

    void add(KeyColumn groups, KeyColumn values, Selection rows) {
        int[] addresses = setLookup.find(groups, rows);
        for (int i = 0; i < rows.size; i++) {
            int set = numberOf(addresses[i]);
            values.periods[rows.rows[i]] = set / Long.SIZE;
            bits[i] = 1L << set;
        }
        addresses = memberLookup.find(values, rows);
        for (int i = 0; i < rows.size; i++) {
            members.entries.setPayload(addresses[i], members.entries.payload(addresses[i]) | bits[i]);
        }
    }

    private int numberOf(int address) {
        if (sets.entries.payload(address) == 0) {
            if (names.size() == SetQuestion.MAX_SETS) {
                throw requireNonNull(query.sets).tooManySets();
            }
            ByteBuilder name = new ByteBuilder().append(query.period.label(sets.entries.period(address)));
            name.appendByte(Keys.FIELD_JOINER).append(sets.entries.key(address, new Span()));
            names.add(name.toArray());
            sets.entries.setPayload(address, names.size());
        }
        return (int) sets.entries.payload(address) - 1;
    }

    /** Empties the table. The sets keep their numbers. */
    public void drainTo(Sink sink) {
        Span member = new Span();
        for (int address = members.entries.after(0); address != 0; address = members.entries.after(address)) {
            int word = members.entries.period(address);
            members.entries.key(address, member);
            long hash = members.hashOf(0, member.bytes, member.from, member.to);
            for (long left = members.entries.payload(address); left != 0; left &= left - 1) {
                sink.accept(hash, word * Long.SIZE + Long.numberOfTrailingZeros(left), member);
            }
        }
        members.clear();
    }

    /**
     * The sets' names, by their numbers. Each is the period's label and the group's fields, joined as those of a key.
     */
    public List<byte[]> names() {
        return names;
    }

    /** Whether there are at most 64 sets, so that each member has just one entry. */
    boolean fitOneWord() {
        return names.size() <= Long.SIZE;
    }
}
