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
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import org.jspecify.annotations.Nullable;

/** The envelopes of one file and the formats inside them, as its dialect names them. */
public final class Layers {
    /** The details of a dialect whose records may also be of formats that its head did not show. */
    static final String ANY_FORMAT = "any";

    final Dialect dialect;
    private final InnerFormats formats;

    public Layers(Dialect dialect, InnerFormats formats) {
        this.dialect = dialect;
        this.formats = formats;
    }

    /** With a label such as {@code json in cri}. */
    static Dialect dialectOf(
            List<Dialect> envelopes,
            List<Dialect> inners,
            String details,
            Collection<String> names,
            InnerFormats formats) {
        Layers layers = new Layers(
                new Dialect("", "", details, envelopes.get(0).framing, names).withLayers(envelopes, inners), formats);
        return new Dialect(layers.label(), "", details, layers.framing(), names).withLayers(envelopes, inners);
    }

    private String label() {
        Set<String> inside = new LinkedHashSet<>();
        for (Dialect inner : dialect.inners) {
            inside.add(inner.label);
        }
        List<String> words = new ArrayList<>();
        if (innermost().holds.isEmpty()) {
            words.add(inside.isEmpty() ? "text" : String.join(" and ", inside));
        }
        for (int layer = dialect.envelopes.size() - 1; layer >= 0; layer--) {
            words.add(dialect.envelopes.get(layer).label);
        }
        return String.join(" in ", words);
    }

    /** Where many lines have no known format, few places are sure to start a record, and cutting the file gains nothing. */
    private Framing framing() {
        boolean isMostlyKnown = !dialect.inners.isEmpty() && isOfContainers();
        return joinsLines() && !isMostlyKnown ? Framing.STREAMS : dialect.framing;
    }

    /** Whether the innermost envelope lies around all that one program writes, and is cheap to take off. */
    private boolean isOfContainers() {
        return innermost().parts
                || formatOf(dialect.envelopes.size() - 1).engine().isPrefix();
    }

    public LineScanner scanner() {
        return new EnvelopedScanner(this);
    }

    InnerRecord innerRecord(Field text) {
        return new InnerRecord(formats, 0, text, dialect.inners, innermost().holds, dialect.details.equals(ANY_FORMAT));
    }

    /** Null if each line is a record. */
    public @Nullable RecordJoiner joiner() {
        if (!joinsLines()) {
            return null;
        }
        List<RecordStart> starts = recordStarts();
        List<LineScanner> ofSingleLines = new ArrayList<>();
        for (Dialect inner : dialect.inners) {
            if (!starts.isEmpty() && startOf(inner) == null) {
                ofSingleLines.add(formats.named(inner.format).scanner(inner.details));
            }
        }
        return new StreamJoiner(envelopes(), starts, ofSingleLines.size() == dialect.inners.size(), ofSingleLines);
    }

    public boolean joinsLines() {
        return innermost().parts || !recordStarts().isEmpty();
    }

    List<RecordStart> recordStarts() {
        List<RecordStart> starts = new ArrayList<>();
        if (!innermost().joins
                || formats.catalogue()
                        .require(dialect.envelopes.get(0).format)
                        .engine()
                        .needsHeader()) {
            return starts;
        }
        for (Dialect inner : dialect.inners) {
            RecordStart start = startOf(inner);
            if (start != null) {
                starts.add(start);
            }
        }
        // A container's first stack trace may come long after its head.
        if (starts.isEmpty() && isOfContainers() && dialect.details.equals(ANY_FORMAT)) {
            starts.add(new LazyStart(formats));
        }
        return starts;
    }

    private @Nullable RecordStart startOf(Dialect inner) {
        return formats.named(inner.format).recordStart(inner.details);
    }

    private FormatSpec formatOf(int layer) {
        return formats.catalogue().require(dialect.envelopes.get(layer).label);
    }

    private EnvelopeSpec innermost() {
        return requireNonNull(formatOf(dialect.envelopes.size() - 1).envelope);
    }

    Envelopes envelopes() {
        List<Envelope> layers = new ArrayList<>();
        for (Dialect envelope : dialect.envelopes) {
            layers.add(Envelope.of(formatOf(layers.size()), envelope, formats));
        }
        return new Envelopes(layers);
    }

    /** The head as each envelope finds it, and last what the innermost holds. */
    public List<Head> headsOf(Head head) {
        Envelope[] layers = envelopes().layers;
        HeadLines lines = HeadLines.of(head, dialect.envelopes.get(0).framing, layers[0].outer());
        List<Head> heads = new ArrayList<>(List.of(head));
        for (Envelope envelope : layers) {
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

    /** Any usual stamp. Its readers are made when a line first needs them, which those of an access log never do. */
    private static final class LazyStart implements RecordStart {
        private final InnerFormats formats;
        private @Nullable RecordStart start;

        LazyStart(InnerFormats formats) {
            this.formats = formats;
        }

        private RecordStart start() {
            start = start != null ? start : requireNonNull(formats.lastResort().recordStart(""));
            return start;
        }

        @Override
        public boolean isAt(byte[] bytes, int from, int to) {
            return start().isAt(bytes, from, to);
        }

        @Override
        public boolean takesMoreLines(byte[] bytes, int from, int to) {
            return start().takesMoreLines(bytes, from, to);
        }
    }
}
