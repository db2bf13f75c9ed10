package logtally.mapper.column;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.table.KeyTable;

/** Remembers what a costly function of bytes gave, in bounded memory, so that it runs about once for each value. */
public final class Memo {
    /** The function. It appends its result, or returns false for no value. */
    public interface Computation {
        boolean compute(Span in, ByteBuilder out);
    }

    /**
     * The cache is emptied at this size. Common values soon return, and a larger table would not stay in the
     * processor's cache.
     */
    private static final int MAX_BYTES = 2 << 20;

    private static final long NO_VALUE = -1;

    private final Computation computation;
    /**
     * A payload is 0 while unknown, or {@link #NO_VALUE}, or the result's start plus one in the high half and its end
     * in the low.
     */
    private final KeyTable known = new KeyTable(Hash.random());

    private final ByteBuilder results = new ByteBuilder();
    private final Span result = new Span();

    public Memo(Computation computation) {
        this.computation = computation;
    }

    /** The result, or {@link Span#isNone none}; good until the next call. */
    public Span apply(Span in) {
        if (known.retainedBytes() + results.length() > MAX_BYTES) {
            known.clear();
            results.clear();
        }
        int address = known.entryOf(0, in);
        long place = known.entries.payload(address);
        if (place == 0) {
            long start = results.length();
            place = computation.compute(in, results) ? ((start + 1) << Integer.SIZE) | results.length() : NO_VALUE;
            known.entries.setPayload(address, place);
        }
        return place == NO_VALUE
                ? result.setNone()
                : result.set(results.bytes(), (int) (place >>> Integer.SIZE) - 1, (int) place);
    }
}
