package logtally.parse.line;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** A format that is told by trying its scanner on a file's first lines. */
public abstract class TextFormat implements LogFormat {
    private final String name;
    private final Framing framing;

    protected TextFormat(String name, Framing framing) {
        this.name = name;
        this.framing = framing;
    }

    /** One that is just a name and a way to make its scanner, from the options and a dialect's details. */
    public static TextFormat of(String name, boolean spelledOut, BiFunction<Parsing, String, TextScanner> scanners) {
        return new TextFormat(name, Framing.LINES) {
            @Override
            public boolean isSpelledOut() {
                return spelledOut;
            }

            @Override
            public TextScanner scanner(Parsing parsing, String details) {
                return scanners.apply(parsing, details);
            }
        };
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public abstract TextScanner scanner(Parsing parsing, String details);

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        if (isSpelledOut()) {
            return null;
        }
        TextScanner scanner = scanner(request.parsing, "");
        HeadRows rows = new HeadRows(head, framing);
        int fitting = 0;
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            fitting += readsHeader(scanner, rows) || scanner.isTypical(rows.bytes, rows.from(), rows.to()) ? 1 : 0;
        }
        return fitting > 0 && 2 * fitting >= rows.number() ? dialect(source, head, request) : null;
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        TextScanner scanner = scanner(request.parsing, "");
        Set<String> names = new LinkedHashSet<>(scanner.names());
        HeadRows rows = new HeadRows(head, framing);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (readsHeader(scanner, rows) || scanner.scan(rows.bytes, rows.from(), rows.to())) {
                names.addAll(scanner.names());
            }
        }
        String details = request.needsTime ? scanner.timeDetails(source, head) : "";
        return new Dialect(name, details, framing, new ArrayList<>(names));
    }

    private static boolean readsHeader(TextScanner scanner, HeadRows rows) {
        boolean header = scanner.isHeader(rows.bytes, rows.from(), rows.to(), rows.from());
        if (header) {
            scanner.readHeader(rows.bytes, rows.from(), rows.to());
        }
        return header;
    }
}
