package logtally.parse.envelope;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** An envelope that is a format of its own, with the line in one of its fields: syslog, or a JSON object. */
class FieldEnvelope extends Envelope {
    private final LineScanner outer;
    private final Field text;
    private final Field[] streamFields;
    private final Set<String> innerFirst;
    /** Whether the payload had a line end. */
    boolean ended;

    /** The names of {@code innerFirst} mean the inner record's field where it has one. */
    FieldEnvelope(LineScanner outer, String textName, List<String> streamNames, Set<String> innerFirst) {
        this.outer = outer;
        this.innerFirst = innerFirst;
        text = requireNonNull(outer.field(textName)).withoutStandIns();
        streamFields = streamNames.stream().map(outer::field).toArray(Field[]::new);
    }

    @Override
    boolean unwrap(byte[] bytes, int from, int to) {
        if (!outer.scan(bytes, from, to)) {
            return false;
        }
        Span value = text.text();
        int end = value.isNone() ? value.from : value.to;
        ended = end > value.from && value.bytes[end - 1] == '\n';
        payload.set(value.bytes, value.from, ended ? Lines.trimCarriageReturn(value.bytes, value.from, end - 1) : end);
        return true;
    }

    /** Whether the current line has the field of the payload. */
    final boolean holdsText() {
        return outer.holds(text);
    }

    @Override
    final void appendStream(ByteBuilder into) {
        for (Field field : streamFields) {
            into.append(field.text()).appendByte(' ');
        }
    }

    @Override
    @Nullable
    Field field(String name) {
        return outer.field(name);
    }

    @Override
    boolean holds(Field field) {
        return outer.holds(field);
    }

    @Override
    final boolean comesFirst(String name) {
        return !innerFirst.contains(name);
    }

    @Override
    final LineTime time() {
        return outer.time(EnvelopedTime.fieldsOf(outer));
    }

    @Override
    void begin(Source source, Block block) {
        outer.begin(source, block);
    }

    @Override
    final Map<String, String> describe(byte[] bytes, int from, int to) {
        return outer.describe(bytes, from, to);
    }
}
