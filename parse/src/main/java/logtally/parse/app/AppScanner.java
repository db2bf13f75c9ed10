package logtally.parse.app;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.spi.Field;
import logtally.parse.template.FirstFitScanner;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Gives the parts of an application's record by name. */
final class AppScanner extends FirstFitScanner {
    private final Set<String> names = new LinkedHashSet<>(List.of(LoggerTemplates.TIME, LoggerTemplates.LEVEL));
    private final boolean ofUser;
    /** How many of the first readers are the file's own layout. */
    private final int own;

    AppScanner(AppFormat format, Readers readers) {
        super(format, readers.all);
        own = readers.own;
        ofUser = format.spec.origin != FormatSpec.Origin.BUILT_IN;
        names.addAll(readers.own > 0 ? List.of(LoggerTemplates.LOGGER, "thread") : List.of());
        names.add(LoggerTemplates.MESSAGE);
        for (RecordReader reader : readers.all.subList(0, own)) {
            names.addAll(reader.fields.keySet());
        }
    }

    @Override
    public Collection<String> ownNames() {
        return names;
    }

    @Override
    protected boolean holdsAllFields() {
        return true;
    }

    /** A line in another layout than the file's gives only the names that the file's has. */
    @Override
    protected @Nullable Field fieldOf(int reader, String name) {
        return names.contains(name) ? readers[reader].fields().computeIfAbsent(name, unused -> new Field()) : null;
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        record.value.set(bytes, from, to);
        return super.scan(bytes, from, to);
    }

    @Override
    public boolean fitsLoosely() {
        return fitted() >= own;
    }

    @Override
    protected Field rest() {
        Field message = requireNonNull(ownField(LoggerTemplates.MESSAGE));
        return new Field() {
            @Override
            public Span text() {
                Span first = message.text();
                return first.isNone() ? first : value.set(first.bytes, first.from, record.value.to);
            }
        };
    }

    @Override
    public String fault() {
        Span text = record.value;
        return "expected " + (ofUser ? "a line that fits the pattern" : "a line that starts with a time") + ", found "
                + Values.found(text.bytes, text.from, Lines.endOfFirst(text.bytes, text.from, text.to));
    }
}
