package logtally.parse.envelope;

import java.util.List;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;

/**
 * The envelopes of a file, from the outermost in. A line must have the first, and may lack the others. Only the
 * innermost may split lines. For one thread.
 */
final class Envelopes {
    final Envelope[] layers;
    /** How many of them the current line has. */
    int depth;

    Envelopes(List<Envelope> layers) {
        this.layers = layers.toArray(new Envelope[0]);
    }

    boolean unwrap(byte[] bytes, int from, int to) {
        depth = layers[0].unwrap(bytes, from, to) ? 1 : 0;
        while (depth > 0 && depth < layers.length && unwrapNext(payload())) {
            depth++;
        }
        return depth > 0;
    }

    private boolean unwrapNext(Span text) {
        return layers[depth].unwrap(text.bytes, text.from, text.to);
    }

    Span payload() {
        return layers[depth - 1].payload;
    }

    boolean isPartial() {
        return layers[depth - 1].partial;
    }

    ByteBuilder stream(ByteBuilder into) {
        into.clear();
        for (int layer = 0; layer < depth; layer++) {
            layers[layer].appendStream(into.appendByte('\n'));
        }
        return into;
    }
}
