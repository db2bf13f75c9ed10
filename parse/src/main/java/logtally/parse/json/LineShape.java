package logtally.parse.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import org.jspecify.annotations.Nullable;

/**
 * The fixed text of a valid line: the segments between its scalars, such as {@code ,"status":}. A line with the same
 * segments around any scalars is valid too and has its fields in the same gaps, so it needs no {@link JsonParser}.
 */
final class LineShape {
    private final Segment first;
    private final JsonField[] absent;
    private final Slot[] held;

    private LineShape(List<Segment> segments, List<JsonField> fields) {
        first = segments.get(0);
        for (int index = 1; index < segments.size(); index++) {
            segments.get(index - 1).next = segments.get(index);
        }
        List<JsonField> lacking = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        for (JsonField field : fields) {
            if (field.isHeld()) {
                slots.add(new Slot(field, first));
            } else {
                lacking.add(field);
            }
        }
        absent = lacking.toArray(new JsonField[0]);
        held = slots.toArray(new Slot[0]);
    }

    /** Fills the fields if the line has this shape, but does not {@link #clearAbsent}. */
    boolean read(byte[] bytes, int from, int to) {
        int at = from;
        for (Segment segment = first; at >= 0 && segment.standsAt(bytes, at, to); segment = segment.next) {
            segment.start = at;
            if (segment.next == null) {
                return at + segment.length == to && fill();
            }
            at = Tokens.endOfScalar(bytes, at + segment.length, to);
        }
        return false;
    }

    /** Needed only after a line of another shape. */
    void clearAbsent() {
        for (JsonField field : absent) {
            field.clear();
        }
    }

    private boolean fill() {
        for (Slot slot : held) {
            slot.field.set(slot.fromSegment.start + slot.fromShift, slot.toSegment.start + slot.toShift);
        }
        return true;
    }

    /** Linked to the next, so that no index needs checking. */
    private static final class Segment {
        /** So many bytes are compared as two masked words; few segments have more. */
        private static final int QUICK_BYTES = 2 * Long.BYTES;

        final int length;

        /** In the line that was read last. */
        int start;

        @Nullable
        Segment next;

        private final byte[] text;
        private final long firstWord;
        private final long firstMask;
        private final long secondWord;
        private final long secondMask;

        Segment(byte[] bytes, int from, int to) {
            start = from;
            length = to - from;
            text = Arrays.copyOfRange(bytes, from, to);
            firstWord = Bytes.word(bytes, from);
            firstMask = Bytes.upToBytes(-1L, length);
            secondWord = Bytes.word(bytes, from + Long.BYTES);
            secondMask = Bytes.upToBytes(-1L, length - Long.BYTES);
        }

        boolean standsAt(byte[] bytes, int at, int to) {
            long difference = ((Bytes.word(bytes, at) ^ firstWord) & firstMask)
                    | ((Bytes.word(bytes, at + Long.BYTES) ^ secondWord) & secondMask);
            return difference == 0 && length <= to - at && (length <= QUICK_BYTES || hasRest(bytes, at));
        }

        /** From the end, a word at a time, into the bytes that were compared already. */
        private boolean hasRest(byte[] bytes, int at) {
            int offset = length;
            do {
                offset -= Long.BYTES;
                if (Bytes.word(bytes, at + offset) != Bytes.word(text, offset)) {
                    return false;
                }
            } while (offset > QUICK_BYTES);
            return true;
        }

        /** The last segment from this one on that starts at the place or before it. */
        Segment lastUpTo(int place) {
            Segment segment = this;
            while (segment.next != null && segment.next.start <= place) {
                segment = segment.next;
            }
            return segment;
        }
    }

    /** Both ends of a value lie in a segment or at its edge, so each is a fixed distance from that segment's start. */
    private static final class Slot {
        final JsonField field;
        final Segment fromSegment;
        final int fromShift;
        final Segment toSegment;
        final int toShift;

        Slot(JsonField field, Segment first) {
            this.field = field;
            fromSegment = first.lastUpTo(field.from);
            fromShift = field.from - fromSegment.start;
            toSegment = fromSegment.lastUpTo(field.to);
            toShift = field.to - toSegment.start;
        }
    }

    /** Hears of each scalar while a line is walked. */
    static final class Builder {
        private final Span line;
        private final List<Segment> segments = new ArrayList<>();
        private int segmentStart;

        Builder(Span line) {
            this.line = line;
            segmentStart = line.from;
        }

        void scalar(int from, int to) {
            segments.add(new Segment(line.bytes, segmentStart, from));
            segmentStart = to;
        }

        /** Once the line has proved valid, and the fields are filled. */
        LineShape build(List<JsonField> fields) {
            segments.add(new Segment(line.bytes, segmentStart, line.to));
            return new LineShape(segments, fields);
        }
    }
}
