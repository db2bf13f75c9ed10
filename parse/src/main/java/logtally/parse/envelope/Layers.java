package logtally.parse.envelope;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.parse.catalogue.EnvelopeSpec;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import org.jspecify.annotations.Nullable;

/** The envelopes of one file and the formats inside them, as its dialect names them. */
public final class Layers {
    /** The label of a format that only stands by for lines that the head did not show, and so joins no lines. */
    static final String SPARE = "";

    final Dialect dialect;
    private final InnerFormats formats;

    public Layers(Dialect dialect, InnerFormats formats) {
        this.dialect = dialect;
        this.formats = formats;
    }

    /** With a label such as {@code json in cri}. */
    static Dialect dialectOf(
            List<Dialect> envelopes, List<Dialect> inners, Collection<String> names, InnerFormats formats) {
        Set<String> inside = new LinkedHashSet<>();
        for (Dialect inner : inners) {
            inside.add(inner.label);
        }
        inside.remove(SPARE);
        StringBuilder label = new StringBuilder(inside.isEmpty() ? "text" : String.join(" and ", inside));
        for (int layer = envelopes.size() - 1; layer >= 0; layer--) {
            label.append(" in ").append(envelopes.get(layer).label);
        }
        boolean joins = new Layers(Dialect.LINES.withLayers(envelopes, inners), formats).joinsLines();
        return new Dialect(label.toString(), "", "", joins ? Framing.STREAMS : Framing.LINES, names)
                .withLayers(envelopes, inners);
    }

    public LineScanner scanner() {
        return new EnvelopedScanner(this);
    }

    /** Null if each line is a record. */
    public @Nullable RecordJoiner joiner() {
        if (dialect.framing != Framing.STREAMS) {
            return null;
        }
        List<RecordStart> starts = recordStarts();
        List<LineScanner> ofSingleLines = new ArrayList<>();
        for (Dialect inner : dialect.inners) {
            if (!starts.isEmpty() && !inner.label.equals(SPARE) && startOf(inner) == null) {
                ofSingleLines.add(scannerOf(inner));
            }
        }
        return new StreamJoiner(envelopes(), starts, ofSingleLines);
    }

    private boolean joinsLines() {
        return specOf(dialect.envelopes.size() - 1).parts || !recordStarts().isEmpty();
    }

    List<RecordStart> recordStarts() {
        List<RecordStart> starts = new ArrayList<>();
        for (Dialect inner : specOf(dialect.envelopes.size() - 1).joins ? dialect.inners : List.<Dialect>of()) {
            RecordStart start = inner.label.equals(SPARE) ? null : startOf(inner);
            if (start != null) {
                starts.add(start);
            }
        }
        return starts;
    }

    private @Nullable RecordStart startOf(Dialect inner) {
        return formats.named(inner.format).recordStart(inner.details);
    }

    LineScanner scannerOf(Dialect inner) {
        return formats.named(inner.format).scanner(inner.details);
    }

    private FormatSpec formatOf(int layer) {
        return requireNonNull(formats.catalogue().find(dialect.envelopes.get(layer).format));
    }

    private EnvelopeSpec specOf(int layer) {
        return requireNonNull(formatOf(layer).envelope);
    }

    Envelopes envelopes() {
        List<Envelope> layers = new ArrayList<>();
        for (Dialect envelope : dialect.envelopes) {
            layers.add(Envelope.of(formatOf(layers.size()), envelope.details, formats));
        }
        return new Envelopes(layers);
    }

    /** The head as each envelope finds it, and last what the innermost holds. */
    public List<Head> headsOf(Head head) {
        HeadLines lines = HeadLines.of(head);
        List<Head> heads = new ArrayList<>(List.of(lines.head()));
        for (Envelope envelope : envelopes().layers) {
            lines = lines.inside(envelope);
            heads.add(lines.head());
        }
        return heads;
    }

    /** Whether any envelope is a prefix with a time. */
    public boolean hasStampedPrefix() {
        for (Envelope envelope : envelopes().layers) {
            if (envelope instanceof PrefixEnvelope && envelope.field("time") != null) {
                return true;
            }
        }
        return false;
    }
}
