package logtally.parse.envelope;

import logtally.parse.spi.Field;

/** A field of an envelope that counts only where it has a value. */
final class OptionalField extends Field {
    @Override
    public boolean isHeld() {
        return !value.isNone();
    }

    @Override
    public boolean isAlwaysHeld() {
        return false;
    }
}
