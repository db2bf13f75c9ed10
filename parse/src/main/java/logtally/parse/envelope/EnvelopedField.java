package logtally.parse.envelope;

import java.util.Arrays;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** One name in a file with envelopes: the first field of that name that the current record holds. */
final class EnvelopedField extends Field {
    /** An envelope or an inner format, which may have no part in the current record. */
    interface Holder {
        boolean holds(Field field);
    }

    private Field[] candidates = {};
    private Holder[] holders = {};
    private @Nullable Field numbers;

    void add(Field candidate, Holder holder) {
        candidates = Arrays.copyOf(candidates, candidates.length + 1);
        holders = Arrays.copyOf(holders, candidates.length);
        candidates[candidates.length - 1] = candidate;
        holders[holders.length - 1] = holder;
    }

    /** Numbers are read after the scan, when it is no longer known whose a text was. The first format decides. */
    void readNumbersAs(Field field) {
        numbers = numbers == null ? field : numbers;
    }

    boolean isEmpty() {
        return candidates.length == 0;
    }

    boolean isHeld() {
        return firstHeld() != null;
    }

    private @Nullable Field firstHeld() {
        for (int index = 0; index < holders.length; index++) {
            if (holders[index].holds(candidates[index])) {
                return candidates[index];
            }
        }
        return null;
    }

    @Override
    public Span text() {
        Field held = firstHeld();
        return held == null ? value.setNone() : held.text();
    }

    @Override
    public Field withoutStandIns() {
        EnvelopedField written = new EnvelopedField();
        for (int index = 0; index < candidates.length; index++) {
            written.add(candidates[index].withoutStandIns(), holders[index]);
        }
        written.numbers = numbers;
        return written;
    }

    @Override
    public Numeric number(Span text, Decimal into) {
        return numbers == null ? super.number(text, into) : numbers.number(text, into);
    }
}
