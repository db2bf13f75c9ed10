package logtally.parse.app;

import java.time.ZoneId;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.template.Literal;
import logtally.parse.template.Template;
import logtally.parse.template.TemplateMatcher;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** Reads the records that follow one logger's template. */
final class LayoutReader extends RecordReader {
    /** Bounds the work on a line whose values could end in very many ways. */
    private static final int MOST_TRIES = 2000;

    private final TemplateMatcher matcher;
    private final int opening;
    private final @Nullable StampFinder stamps;
    private final @Nullable ZoneId zone;

    /** If {@code strict}, a level is a known word, a name has no spaces, and a thread's brackets pair up. */
    LayoutReader(Template template, boolean strict) {
        LoggerSlot[] slots = new LoggerSlot[template.variables.size()];
        for (int index = 0; index < slots.length; index++) {
            slots[index] = new LoggerSlot(template, index, strict);
        }
        matcher = new TemplateMatcher(new Literal(""), slots, slots.length, Template.Extras.NONE, null, MOST_TRIES);
        opening = LoggerTemplates.opening(template);
        int time = template.indexOf(LoggerTemplates.TIME);
        stamps = time < 0 ? null : slots[time].stamps;
        zone = DateOption.zoneOf(template);
        for (int index = 0; index < slots.length; index++) {
            Variable variable = template.variables.get(index);
            // A template may have the level twice, first as one letter. The later one is kept.
            if (!variable.name.isEmpty()
                    && (variable.shape == ValueShape.LEVEL || !fields.containsKey(variable.name))) {
                fields.put(variable.name, new Value(index, variable.shape == ValueShape.MESSAGE));
            }
        }
        fields.putIfAbsent(LoggerTemplates.TIME, new Field());
        fields.putIfAbsent(LoggerTemplates.MESSAGE, firstLine);
    }

    @Override
    boolean opens(byte[] bytes, int from, int to) {
        return matcher.opens(bytes, from, to, opening);
    }

    @Override
    public boolean read(byte[] bytes, int from, int to) {
        record.set(bytes, from, to);
        return matcher.match(bytes, from, to);
    }

    @Override
    @Nullable
    StampFinder stamps() {
        return stamps;
    }

    @Override
    public LineTime readTime(Field field, TimeRules rules) {
        return super.readTime(field, rules.forFormat(null, zone));
    }

    /** Without the spaces around it. */
    private final class Value extends Field {
        private final int slot;
        private final boolean mayHaveSeveralLines;

        Value(int slot, boolean mayHaveSeveralLines) {
            this.slot = slot;
            this.mayHaveSeveralLines = mayHaveSeveralLines;
        }

        @Override
        public Span text() {
            Span text = matcher.value(slot, value);
            text.to = mayHaveSeveralLines ? Lines.endOfFirst(text.bytes, text.from, text.to) : text.to;
            Values.trim(text);
            return Values.set(value, text.bytes, text.from, text.to);
        }
    }
}
