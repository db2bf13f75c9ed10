package logtally.parse.envelope;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.parse.catalogue.EnvelopeSpec;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.Values;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * Takes the envelopes off a record, and has the first of the inner formats that fits read what they hold. A record that
 * fits none still counts, with the envelopes' fields and its {@code message}.
 */
final class EnvelopedScanner implements LineScanner {
    private static final int NO_INNER = -1;

    final Envelopes envelopes;
    final LineScanner[] inners;
    /** Which of the inners has read the current record, or {@link #NO_INNER}. */
    int inner = NO_INNER;

    private final Dialect dialect;
    private final boolean joinsContinuations;
    /** To Docker's own fields, as to any JSON, an empty {@code log} is a value. */
    private final boolean skipsBlankPayloads;

    private final Map<String, EnvelopedField> fields = new HashMap<>();
    private final ByteBuilder joined = new ByteBuilder();
    private final Span payload = new Span();
    private final Span record = new Span();
    private final Span part = new Span();
    private boolean readsInner;

    /** Set where {@link #isBlank} has unwrapped the record that is about to be scanned. */
    private boolean unwrapped;

    private boolean fits;
    private boolean split;

    EnvelopedScanner(Layers layers) {
        dialect = layers.dialect;
        envelopes = layers.envelopes();
        inners = dialect.inners.stream().map(layers::scannerOf).toArray(LineScanner[]::new);
        joinsContinuations = !layers.recordStarts().isEmpty();
        skipsBlankPayloads = inners.length > 0;
    }

    @Override
    public @Nullable Field field(String name) {
        EnvelopedField field = fields.computeIfAbsent(name, this::fieldOfAll);
        return field.isEmpty() ? null : field;
    }

    private EnvelopedField fieldOfAll(String name) {
        EnvelopedField field = new EnvelopedField();
        EnvelopeSpec innermost = envelopes.layers[envelopes.layers.length - 1].spec;
        if (innermost.parts && Envelope.withoutRaw(name).equals(innermost.field)) {
            field.add(new JoinedParts(), () -> split);
        }
        addOfEnvelopes(field, name, true);
        for (int index = 0; index < inners.length; index++) {
            int own = index;
            Field ofInner = inners[own].field(name);
            if (ofInner != null) {
                field.add(ofInner, () -> inner == own);
                field.readNumbersAs(ofInner);
                readsInner = true;
            }
        }
        if (name.equals("message")) {
            field.add(new FirstLine(), () -> fits && inner == NO_INNER);
            readsInner = true;
        }
        addOfEnvelopes(field, name, false);
        return field;
    }

    private void addOfEnvelopes(EnvelopedField field, String name, boolean first) {
        for (int index = 0; index < envelopes.layers.length; index++) {
            int layer = index;
            Envelope envelope = envelopes.layers[layer];
            Field own = envelope.comesFirst(name) == first && !Query.isNumber(name) ? envelope.field(name) : null;
            if (own != null) {

                field.add(own, () -> layer < envelopes.depth);
            }
        }
    }

    @Override
    public void keepNames() {
        readsInner = true;
        Arrays.stream(envelopes.layers).forEach(Envelope::keepNames);
        Arrays.stream(inners).forEach(LineScanner::keepNames);
    }

    @Override
    public void addNames(Set<String> into) {
        for (int index = 0; index < inners.length; index++) {
            if (index == inner
                    || (inners[index].hasFixedNames()
                            && !dialect.inners.get(index).label.equals(Layers.SPARE))) {
                inners[index].addNames(into);
            }
        }
        for (int layer = 0; layer < envelopes.layers.length; layer++) {
            Envelope envelope = envelopes.layers[layer];
            if (layer < envelopes.depth || envelope.hasFixedNames()) {
                envelope.addNames(into);
            }
        }
        into.add("message");
    }

    @Override
    public boolean hasFixedNames() {
        return Arrays.stream(envelopes.layers).allMatch(Envelope::hasFixedNames)
                && Arrays.stream(inners).allMatch(LineScanner::hasFixedNames);
    }

    @Override
    public LineTime time(TimeRules rules) {
        readsInner = true;
        return new EnvelopedTime(this, dialect, rules);
    }

    @Override
    public LineTime timeIn(Field field, TimeRules rules) {
        return Times.of(rules, field);
    }

    @Override
    public void begin(Source source, Block block) {
        for (Envelope envelope : envelopes.layers) {
            envelope.begin(source, block);
        }
        for (LineScanner scanner : inners) {
            scanner.begin(source, block);
        }
    }

    @Override
    public boolean isBlank(byte[] bytes, int from, int to) {
        fits = unwrap(bytes, from, to);
        boolean blank = fits
                ? skipsBlankPayloads && Lines.isBlank(payload.bytes, payload.from, payload.to)
                : Lines.isBlank(bytes, from, to);
        unwrapped = !blank;
        return blank;
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        if (!unwrapped || record.from != from || record.to != to) {
            fits = unwrap(bytes, from, to);
        }
        unwrapped = false;
        inner = fits && readsInner ? firstThatFits() : NO_INNER;
        return fits;
    }

    private int firstThatFits() {
        for (int index = 0; index < inners.length; index++) {
            if (inners[index].scan(payload.bytes, payload.from, payload.to)) {
                return index;
            }
        }
        return NO_INNER;
    }

    private boolean unwrap(byte[] bytes, int from, int to) {
        record.set(bytes, from, to);
        split = false;
        // Spares the search for a line end: if only parts are joined, a record that starts with no part is one line.
        if (joinsContinuations || !envelopes.unwrap(bytes, from, to) || envelopes.isPartial()) {
            return unwrapLines(bytes, from, to);
        }
        payload.set(envelopes.payload());
        return true;
    }

    /** Leaves the envelopes at the first line, whose fields are the record's. */
    private boolean unwrapLines(byte[] bytes, int from, int to) {
        int firstEnd = Bytes.indexOf(bytes, from, to, '\n');
        if (firstEnd < to) {
            joinPayloads(bytes, from, to);
        }
        if (!envelopes.unwrap(bytes, from, firstEnd < to ? Lines.trimCarriageReturn(bytes, from, firstEnd) : to)) {
            return false;
        }
        split = firstEnd < to && envelopes.isPartial();
        if (firstEnd == to) {
            payload.set(envelopes.payload());
        }
        return true;
    }

    private void joinPayloads(byte[] bytes, int from, int to) {
        joined.clear();
        int end = 0;
        for (int at = from; at < to; ) {
            int lineFeed = Bytes.indexOf(bytes, at, to, '\n');
            Span line = Lines.text(bytes, at, lineFeed, part);
            if (envelopes.unwrap(bytes, line.from, line.to)) {
                end = joined.append(envelopes.payload()).length();
                if (!envelopes.isPartial()) {
                    joined.appendByte('\n');
                }
            }
            at = lineFeed + 1;
        }
        payload.set(joined.bytes(), 0, end);
    }

    @Override
    public String fault() {
        return "does not start as the other lines do (" + dialect.envelopes.get(0).label + "): '"
                + Printable.excerpt(record) + "'";
    }

    @Override
    public Map<String, String> describe(byte[] bytes, int from, int to) {
        Map<String, String> all = new LinkedHashMap<>();
        int firstEnd = Bytes.indexOf(bytes, from, to, '\n');
        readsInner = true;
        if (!scan(bytes, from, to)) {
            return all;
        }
        Span wrapped = new Span().set(bytes, from, Lines.trimCarriageReturn(bytes, from, firstEnd));
        for (int layer = 0; layer < envelopes.depth; layer++) {
            envelopes
                    .layers[layer]
                    .describe(wrapped.bytes, wrapped.from, wrapped.to)
                    .forEach(all::putIfAbsent);
            wrapped.set(envelopes.layers[layer].payload);
        }

        Map<String, String> inside = inner == NO_INNER
                ? Map.of("message", new FirstLine().text().toString())
                : inners[inner].describe(payload.bytes, payload.from, payload.to);
        inside.forEach((name, text) -> {
            if (!all.containsKey(name) || !comesFirstInAnEnvelope(name)) {
                all.put(name, text);
            }
        });
        return all;
    }

    private boolean comesFirstInAnEnvelope(String name) {
        return Arrays.stream(envelopes.layers, 0, envelopes.depth).anyMatch(envelope -> envelope.comesFirst(name));
    }

    /** The first line of what the envelopes hold. */
    private final class FirstLine extends Field {
        @Override
        public Span text() {
            return Values.set(
                    value, payload.bytes, payload.from, Lines.endOfFirst(payload.bytes, payload.from, payload.to));
        }
    }

    /** Docker's {@code log} as it would be had the line not been split, with its line end. */
    private final class JoinedParts extends Field {
        @Override
        public Span text() {
            int lineFeed = Bytes.indexOf(joined.bytes(), 0, joined.length(), '\n');
            return value.set(joined.bytes(), 0, Math.min(lineFeed + 1, joined.length()));
        }
    }
}
