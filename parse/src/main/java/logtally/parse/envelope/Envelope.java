package logtally.parse.envelope;

import java.util.Map;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** Takes one envelope off line after line. For one thread. */
abstract class Envelope {
    /** What the envelope holds, without a line end. */
    final Span payload = new Span();
    /** Whether the payload is only a part of a line, which goes on in the stream's next. */
    boolean partial;

    /** Makes the line the current one. False if it has no such envelope. */
    abstract boolean unwrap(byte[] bytes, int from, int to);

    /** A shortcut past {@link #unwrap}. False also where it cannot be told cheaply. */
    boolean isSurelyWhole(byte[] bytes, int from, int to) {
        return false;
    }

    /** Appends what tells this line's writer from others in the same file. */
    abstract void appendStream(ByteBuilder into);

    /** As {@link LineScanner#field}. */
    abstract @Nullable Field field(String name);

    /** As {@link LineScanner#holds}. */
    boolean holds(Field field) {
        return true;
    }

    /** Whether a field of that name goes before the inner record's. */
    abstract boolean comesFirst(String name);

    /** Null if it has no time. */
    abstract @Nullable LineTime time();

    void begin(Source source, Block block) {}

    /** The fields of the current line, which is that one, by name. */
    abstract Map<String, String> describe(byte[] bytes, int from, int to);
}
