package logtally.parse.envelope;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import logtally.core.Wire;
import logtally.core.input.Framing;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import org.jspecify.annotations.Nullable;

/** Some formats inside some envelopes. Which they are is in the details of its dialect. */
public final class EnvelopedFormat {
    /** In the dialect's name, as in {@code json in cri}. */
    private static final String IN = " in ";

    final List<EnvelopeKind> kinds;
    /** For each of the kinds, the details of its outer format's dialect. */
    private final List<String> outerDetails;
    /** In the order in which a line tries them. */
    final List<Inner> inners;

    private final Function<String, LogFormat> formats;

    /** A format inside the envelopes. */
    static final class Inner {
        final String format;
        final String details;
        /** Whether its stamps have no year. */
        final boolean yearless;
        /** Whether it only stands by for lines that the head did not show, and so joins no lines. */
        final boolean spare;

        Inner(String format, String details, boolean yearless, boolean spare) {
            this.format = format;
            this.details = details;
            this.yearless = yearless;
            this.spare = spare;
        }
    }

    EnvelopedFormat(
            List<EnvelopeKind> kinds,
            List<String> outerDetails,
            List<Inner> inners,
            Function<String, LogFormat> formats) {
        this.kinds = kinds;
        this.outerDetails = outerDetails;
        this.inners = inners;
        this.formats = formats;
    }

    public static boolean isNamed(String name) {
        return name.contains(IN);
    }

    /** {@code formats} gives a format by its name. */
    public static EnvelopedFormat of(String details, Function<String, LogFormat> formats) {
        Wire.Reader in = new Wire.Reader(Base64.getDecoder().decode(details));
        return new EnvelopedFormat(
                in.list(from -> EnvelopeKind.valueOf(from.text())),
                in.texts(),
                in.list(from -> new Inner(from.text(), from.text(), from.flag(), from.flag())),
                formats);
    }

    Dialect dialect(Collection<String> names) {
        Wire.Writer out = new Wire.Writer();
        out.list(kinds, (kind, to) -> to.text(kind.name())).texts(outerDetails);
        out.list(
                inners,
                (inner, to) -> to.text(inner.format)
                        .text(inner.details)
                        .flag(inner.yearless)
                        .flag(inner.spare));
        String details = Base64.getEncoder().encodeToString(out.toBytes());
        return new Dialect(name(), details, joinsLines() ? Framing.STREAMS : Framing.LINES, new ArrayList<>(names));
    }

    private String name() {
        Set<String> inside = new LinkedHashSet<>();
        for (Inner inner : inners) {
            if (!inner.spare) {
                inside.add(inner.format);
            }
        }
        StringBuilder name = new StringBuilder(inside.isEmpty() ? "text" : String.join(" and ", inside));
        for (int layer = kinds.size() - 1; layer >= 0; layer--) {
            name.append(IN).append(kinds.get(layer));
        }
        return name.toString();
    }

    public LineScanner scanner(Parsing parsing) {
        return new EnvelopedScanner(this, parsing);
    }

    /** Null if each line is a record. */
    public @Nullable RecordJoiner joiner() {
        if (!joinsLines()) {
            return null;
        }
        Parsing plain = new Parsing.Builder().build();
        List<RecordStart> starts = recordStarts();
        List<LineScanner> ofSingleLines = new ArrayList<>();
        for (Inner inner : inners) {
            if (!starts.isEmpty() && !inner.spare && startOf(inner) == null) {
                ofSingleLines.add(scannerOf(inner, plain));
            }
        }
        return new StreamJoiner(envelopes(plain), starts, ofSingleLines);
    }

    private boolean joinsLines() {
        return kinds.get(kinds.size() - 1).splitsLines() || !recordStarts().isEmpty();
    }

    List<RecordStart> recordStarts() {
        List<RecordStart> starts = new ArrayList<>();
        for (Inner inner : inners) {
            RecordStart start = inner.spare ? null : startOf(inner);
            if (start != null) {
                starts.add(start);
            }
        }
        return starts;
    }

    private @Nullable RecordStart startOf(Inner inner) {
        return formats.apply(inner.format).recordStart(inner.details);
    }

    LineScanner scannerOf(Inner inner, Parsing parsing) {
        return formats.apply(inner.format).scanner(parsing, inner.details);
    }

    Envelopes envelopes(Parsing parsing) {
        List<Envelope> layers = new ArrayList<>();
        for (EnvelopeKind kind : kinds) {
            String details = outerDetails.get(layers.size());
            layers.add(kind.create(
                    parsing,
                    () -> formats.apply(requireNonNull(kind.outerFormat)).scanner(parsing, details)));
        }
        return new Envelopes(layers);
    }
}
