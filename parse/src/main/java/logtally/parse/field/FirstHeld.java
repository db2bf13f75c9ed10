package logtally.parse.field;

import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** The first of some fields that the current record holds. */
public final class FirstHeld extends Field {
    private final Field[] choices;

    public FirstHeld(Field... choices) {
        this.choices = choices.clone();
    }

    private @Nullable Field first() {
        for (Field choice : choices) {
            if (choice.isHeld()) {
                return choice;
            }
        }
        return null;
    }

    @Override
    public Span text() {
        Field held = first();
        return held == null ? value : held.text();
    }

    @Override
    public boolean isHeld() {
        return first() != null;
    }

    @Override
    public boolean isAlwaysHeld() {
        return choices[choices.length - 1].isAlwaysHeld();
    }

    @Override
    public boolean isList() {
        Field held = first();
        return held != null && held.isList();
    }

    /** Numbers are read after the scan, when it is no longer known whose a text was. */
    @Override
    public Numeric number(Span text, Decimal into) {
        return choices[0].number(text, into);
    }
}
