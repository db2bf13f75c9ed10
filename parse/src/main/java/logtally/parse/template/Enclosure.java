package logtally.parse.template;

import logtally.core.bytes.Span;
import logtally.parse.text.Values;

/** The marks around a value that a line does not always have, and inside which nothing is escaped. */
public final class Enclosure {
    /** Whether the value may be left out altogether. If not, a bare dash stands for it. */
    final boolean optional;

    private final Literal open;
    private final Literal close;

    private Enclosure(String open, String close, boolean optional) {
        this.open = new Literal(open);
        this.close = new Literal(close);
        this.optional = optional;
    }

    public static Enclosure quotesOrDash() {
        return new Enclosure("\"", "\"", /* optional= */ false);
    }

    public static Enclosure optional(String open, String close) {
        return new Enclosure(open, close, /* optional= */ true);
    }

    /** As {@link Slot#end}. An optional value takes the space after it along. */
    public int end(byte[] bytes, int from, int to, Literal after) {
        boolean opens = open.standsAt(bytes, from, to);
        if (optional) {
            return opens ? endOfOptional(bytes, from, to, after) : endOfAbsent(bytes, from, to, after);
        }
        if (opens) {
            return endOfQuoted(bytes, from, to, after);
        }
        return from < to && bytes[from] == '-' ? from + 1 : Slot.NO_END;
    }

    /** For a value that is not optional: the next place after {@code tried} where it could end, or {@link Slot#NO_END}. */
    public int laterEnd(byte[] bytes, int from, int tried, int to, Literal after) {
        int at = open.standsAt(bytes, from, to) ? nextClose(bytes, tried, to) : to;
        while (at + 1 < to && !after.standsAt(bytes, at + 1, to)) {
            at = nextClose(bytes, at + 1, to);
        }
        return at < to ? at + 1 : Slot.NO_END;
    }

    private int endOfOptional(byte[] bytes, int from, int to, Literal after) {
        for (int at = nextClose(bytes, from + open.length, to); at < to; at = nextClose(bytes, at + 1, to)) {
            int end = at + close.length;
            if (end < to && bytes[end] == ' ' && after.standsAt(bytes, end + 1, to)) {
                return end + 1;
            }
            if (end == to || (after.length > 0 && after.standsAt(bytes, end, to))) {
                return end;
            }
        }
        return from;
    }

    /** The end of a value that the line lacks. It takes the space along that would have followed it. */
    private static int endOfAbsent(byte[] bytes, int from, int to, Literal after) {
        return from < to && bytes[from] == ' ' && after.standsAt(bytes, from + 1, to) ? from + 1 : from;
    }

    /** Quotes inside the value are taken to be pairs where that works. With none to close it, the line was cut. */
    private int endOfQuoted(byte[] bytes, int from, int to, Literal after) {
        int unpaired = to;
        boolean paired = true;
        for (int at = nextClose(bytes, from + 1, to); at < to; at = nextClose(bytes, at + 1, to)) {
            int end = at + 1;
            if (end == to || (after.length == 0 ? bytes[end] == ' ' : after.standsAt(bytes, end, to))) {
                if (paired) {
                    return end;
                }
                unpaired = Math.min(unpaired, end);
            }
            paired = !paired;
        }
        return unpaired;
    }

    private int nextClose(byte[] bytes, int from, int to) {
        int at = Values.find(bytes, from, to, close.first());
        while (at < to && !close.standsAt(bytes, at, to)) {
            at = Values.find(bytes, at + 1, to, close.first());
        }
        return at;
    }

    /** Narrows the text of a slot to the value. */
    public Span strip(Span raw) {
        if (!open.standsAt(raw.bytes, raw.from, raw.to)) {
            return raw.setNone();
        }
        int from = raw.from + open.length;
        int to = Values.trimSpaces(raw.bytes, from, raw.to);
        boolean closed = to - close.length >= from && close.standsAt(raw.bytes, to - close.length, to);
        return Values.set(raw, raw.bytes, from, closed ? to - close.length : to);
    }
}
