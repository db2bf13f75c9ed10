package logtally.parse.names;

import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** A name that several fields may give: the first of them that has a value, or else the record's own field of that name. */
final class MappedField extends Field {
    private final Candidates candidates;
    private final @Nullable Field own;

    MappedField(Candidates candidates, @Nullable Field own) {
        this.candidates = candidates;
        this.own = own;
    }

    @Override
    public Span text() {
        int count = candidates.count();
        for (int index = 0; index < count; index++) {
            Span text = candidates.all[candidates.applying[index]].value.text();
            if (hasValue(text)) {
                return text;
            }
        }
        Span text = own == null ? value : own.text();
        // Where the format gives the name, a JSON object of that name is something else.
        return count > 0 && text.length() > 0 && text.bytes[text.from] == '{' ? value : text;
    }

    @Override
    public boolean isHeld() {
        return candidates.count() > 0 || (own != null && own.isHeld());
    }

    @Override
    public boolean isAlwaysHeld() {
        boolean always = own != null && own.isAlwaysHeld();
        for (Candidate candidate : candidates.all) {
            always |= candidate.alwaysApplies();
        }
        return always;
    }

    /** Numbers are read after the scan, when it is no longer known whose a text was. */
    @Override
    public Numeric number(Span text, Decimal into) {
        return candidates.all[0].value.number(text, into);
    }
}
