package logtally.parse.logfmt;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/** Lines of named values, which a {@link PairCursor} finds. Keeps the values that were asked for. */
public class PairScanner extends FormatScanner {
    final PairCursor pairs;
    final Span line = Span.of("");
    private final Map<String, Asked> byName = new HashMap<>();

    private Asked[] asked = {};

    PairScanner(LogFormat format, PairCursor pairs) {
        super(format);
        this.pairs = pairs;
    }

    public static PairScanner amongWords(LogFormat format) {
        return new PairScanner(format, new MessagePairs());
    }

    public static PairScanner ofCef(LogFormat format) {
        return new PairScanner(format, new CefPairs());
    }

    @Override
    public String fault() {
        return "not written as the format's pairs are: '" + Printable.excerpt(line) + "'";
    }

    @Override
    public Field ownField(String name) {
        Asked field = byName.get(name);
        if (field == null) {
            field = new Asked(name);
            byName.put(name, field);
            asked = Arrays.copyOf(asked, asked.length + 1);
            asked[asked.length - 1] = field;
        }
        return field;
    }

    @Override
    public final boolean hasFixedNames() {
        return false;
    }

    @Override
    public final boolean isBrokenOff() {
        return pairs.pairs > 0;
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        line.set(bytes, from, to);
        layout++;
        for (Asked field : asked) {
            field.clear();
        }
        pairs.start(bytes, from, to);
        while (pairs.next()) {
            for (Asked field : asked) {
                if (field.isNamed(pairs) && !(field.held && pairs.keepsFirst())) {
                    field.take(pairs);
                }
            }
        }
        return !pairs.broken && pairs.pairs > 0;
    }

    @Override
    public final Collection<String> ownNames() {
        return ownValues().keySet();
    }

    @Override
    public Map<String, String> ownValues() {
        Map<String, String> texts = new LinkedHashMap<>();
        Asked any = new Asked("");
        pairs.start(line.bytes, line.from, line.to);
        while (pairs.next()) {
            any.take(pairs);
            texts.merge(pairs.name.toString(), textOf(any), (first, last) -> pairs.keepsFirst() ? first : last);
        }
        return texts;
    }

    private final class Asked extends Field {
        private final Span name;
        /** Which pair it is, from 1, if it is asked for by number. */
        private final int place;

        private final Escapes escapes = Escapes.ofText();
        private boolean held;
        private boolean encoded;

        Asked(String name) {
            this.name = Span.of(name);
            place = Values.indexNumbered(name) + 1;
        }

        @Override
        public boolean isHeld() {
            return held;
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        boolean isNamed(PairCursor pair) {
            return place > 0
                    ? place == pair.pairs
                    : name.length() == pair.name.length() && name.contentEquals(pair.name);
        }

        void clear() {
            held = false;
            encoded = false;
            missing = place > 0;
            value.setNone();
        }

        void take(PairCursor pair) {
            held = true;
            encoded = pair.quoted;
            missing = false;
            Values.set(value, pair.bytes, pair.valueFrom, pair.valueTo);
            if (pair.isNull(value)) {
                value.setNone();
            }
        }

        @Override
        public Span text() {
            if (encoded) {
                encoded = false;
                pairs.decode(value, escapes);
            }
            return value;
        }
    }
}
