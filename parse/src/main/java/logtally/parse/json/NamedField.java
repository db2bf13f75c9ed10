package logtally.parse.json;

import java.util.List;
import logtally.core.bytes.Span;
import logtally.parse.spi.Field;

/** What a name means in a line: its own field of that name, else what its {@link KnownShape} has for the name. */
final class NamedField extends Field {
    private final JsonField own;
    private final StandIn[] standIns;

    NamedField(JsonField own, List<StandIn> standIns) {
        this.own = own;
        this.standIns = standIns.toArray(new StandIn[0]);
    }

    @Override
    public Field withoutStandIns() {
        return own;
    }

    boolean isHeld() {
        return own.isHeld() || hasStandIn();
    }

    boolean isStoodInFor() {
        return (!own.isHeld() || own.isObject()) && hasStandIn();
    }

    private boolean hasStandIn() {
        for (StandIn standIn : standIns) {
            if (standIn.applies()) {
                return true;
            }
        }
        return false;
    }

    /** An object gives way, as Elastic's {@code url} does to {@code url.original}: nested and dotted logs must agree. */
    @Override
    public Span text() {
        return own.isHeld() && !own.isObject() ? own.text() : ofShape();
    }

    private Span ofShape() {
        boolean applied = false;
        for (StandIn standIn : standIns) {
            if (standIn.applies()) {
                Span text = standIn.field.text();
                if (hasValue(text)) {
                    return text;
                }
                applied = true;
            }
        }
        return applied ? value.setNone() : own.text();
    }
}
