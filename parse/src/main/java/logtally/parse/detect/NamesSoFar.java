package logtally.parse.detect;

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

    NamesSoFar(LineScanner format) {
        this.format = format;
        format.keepNames();
    }

    @Override
    public Span text() {
        int before = names.size();
        if (before <= Export.MOST_COLUMNS) {
            format.addNames(names);
        }
        if (names.size() > before) {
            value.set(Span.of(String.join("\0", names)));
        }
        return value;
    }
}
