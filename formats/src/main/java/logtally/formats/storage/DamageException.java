package logtally.formats.storage;

import java.io.IOException;

/** A bundle is cut short or damaged. What was read before is sound, so {@code --salvage} can keep it. */
public final class DamageException extends IOException {
    private static final long serialVersionUID = 1L;

    public DamageException(String damage) {
        super(damage);
    }
}
