package logtally.parse.envelope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.spi.Dating;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** An envelope that is a format of its own, with the line in one of its fields: syslog, a JSON object or a table's row. */
class FieldEnvelope extends Envelope {
    private final FormatScanner outer;
    private final Field text;
    private final Field[] streamFields;

    private final Field[] telling;

    /** Whether the payload had a line end. */
    boolean ended;

    FieldEnvelope(FormatSpec format, FormatScanner outer) {
        super(format);
        this.outer = outer;
        text = outer.holder(format);
        streamFields = fieldsOf(spec.stream);
        telling = fieldsOf(format.telling == null ? List.of() : format.telling);
    }

    private Field[] fieldsOf(List<String> names) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            Field field = outer.ownField(name);
            if (field != null) {
                fields.add(field);
            }
        }
        return fields.toArray(new Field[0]);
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

    @Override
    boolean isTypical() {
        boolean told = format.telling == null;
        for (Field field : telling) {
            told |= field.isHeld();
        }
        return told && text.isHeld();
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
    final boolean hasFixedNames() {
        return outer.hasFixedNames();
    }

    @Override
    final LineTime time(Dating dating, TimeRules rules) {
        return outer.time(dating, rules);
    }

    @Override
    final void keepNames() {
        outer.keepNames();
    }

    @Override
    final void listNames(Set<String> into) {
        outer.listNames(into);
    }

    @Override
    void begin(Source source, Block block) {
        outer.begin(source, block);
    }

    @Override
    final Map<String, String> describe(byte[] bytes, int from, int to) {
        return outer.describe(bytes, from, to);
    }

    @Override
    final boolean lacksPayload() {
        return text.isHeld() && text.text().isNone();
    }

    @Override
    final FormatScanner outer() {
        return outer;
    }
}
