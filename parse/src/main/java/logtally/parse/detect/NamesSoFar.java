package logtally.parse.detect;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.core.query.Export;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;

/** The field {@link Export#ALL_NAMES}. A question by it finds the fields of a format in which any record may bring a new one. */
final class NamesSoFar extends Field {
    private final LineScanner format;
    private final Set<String> names = new HashSet<>();

    private final Collection<String> fixed;

    /** The {@code fixed} names are those of the format itself. */
    NamesSoFar(LineScanner format, Collection<String> fixed) {
        this.format = format;
        this.fixed = fixed;
        format.keepNames();
    }

    /** Whether any record so far has had a name besides the fixed ones. */
    @Override
    public boolean isHeld() {
        text();
        return !fixed.containsAll(names);
    }

    @Override
    public Span text() {
        int before = names.size();
        if (before <= Export.MOST_COLUMNS) {
            format.listNames(names);
        }
        if (names.size() > before) {
            value.set(Span.of(String.join("\0", names)));
        }
        return value;
    }
}
