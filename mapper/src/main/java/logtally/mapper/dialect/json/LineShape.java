package logtally.mapper.dialect.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;

/**
 * A valid line with its scalars cut out. What remains are joints such as {@code ,"status":}. A line with the
 * same joints around any scalars is valid too and has its fields in the same gaps, so it needs no {@link Walker}.
 */
final class LineShape {
    /** So many bytes of a joint are compared as two masked words; few joints have more. */
    private static final int QUICK_BYTES = 2 * Long.BYTES;

    private static final int WORDS_PER_JOINT = 4;

    private final byte[][] joints;
    /** For each joint: its first word and that word's mask, then the same for its second. */
    private final long[] words;
    /** Where each joint starts in the line that was read last. */
    private final int[] starts;

    private final JsonField[] absent;
    private final Slot[] held;

    private LineShape(Builder learned, Span line, List<JsonField> fields) {
        joints = new byte[learned.jointStarts.size()][];
        words = new long[WORDS_PER_JOINT * joints.length];
        starts = new int[joints.length];
        for (int index = 0; index < joints.length; index++) {
            starts[index] = learned.jointStarts.get(index);
            int end = index < learned.jointEnds.size() ? learned.jointEnds.get(index) : line.to;
            joints[index] = Arrays.copyOfRange(line.bytes, starts[index], end);
            for (int half = 0; half < 2; half++) {
                int count = Math.max(0, joints[index].length - half * Long.BYTES);
                long mask = count >= Long.BYTES ? -1L : Bytes.firstBytes(-1L, count);
                words[WORDS_PER_JOINT * index + 2 * half] = Bytes.word(line.bytes, starts[index] + half * Long.BYTES);
                words[WORDS_PER_JOINT * index + 2 * half + 1] = mask;
            }
        }
        List<JsonField> lacking = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        for (JsonField field : fields) {
            if (field.isHeld()) {
                slots.add(new Slot(field, starts));
            } else {
                lacking.add(field);
            }
        }
        absent = lacking.toArray(new JsonField[0]);
        held = slots.toArray(new Slot[0]);
    }

    /** Fills the fields if the line has this shape. */
    boolean read(byte[] bytes, int from, int to) {
        int last = joints.length - 1;
        int at = from;
        for (int index = 0; ; index++) {
            starts[index] = at;
            int end = at + joints[index].length;
            if (end > to || !hasJoint(index, bytes, at, end)) {
                return false;
            }
            if (index == last) {
                return end == to && fill();
            }
            at = Tokens.endOfScalar(bytes, end, to);
            if (at < 0) {
                return false;
            }
        }
    }

    private boolean hasJoint(int index, byte[] bytes, int from, int to) {
        int word = WORDS_PER_JOINT * index;
        long difference = ((Bytes.word(bytes, from) ^ words[word]) & words[word + 1])
                | ((Bytes.word(bytes, from + Long.BYTES) ^ words[word + 2]) & words[word + 3]);
        return difference == 0
                && (to - from <= QUICK_BYTES
                        || Arrays.equals(bytes, from + QUICK_BYTES, to, joints[index], QUICK_BYTES, to - from));
    }

    private boolean fill() {
        for (JsonField field : absent) {
            field.clear();
        }
        for (Slot slot : held) {
            slot.field.set(starts[slot.fromJoint] + slot.fromShift, starts[slot.toJoint] + slot.toShift);
        }
        return true;
    }

    /** Both ends of a value lie in a joint or at its edge, so each is a fixed distance from that joint's start. */
    private static final class Slot {
        final JsonField field;
        final int fromJoint;
        final int fromShift;
        final int toJoint;
        final int toShift;

        Slot(JsonField field, int[] starts) {
            this.field = field;
            fromJoint = jointAt(starts, field.from);
            fromShift = field.from - starts[fromJoint];
            toJoint = jointAt(starts, field.to);
            toShift = field.to - starts[toJoint];
        }

        private static int jointAt(int[] starts, int place) {
            int found = Arrays.binarySearch(starts, place);
            return found >= 0 ? found : ~found - 1;
        }
    }

    /** Hears of each scalar while a line is walked. */
    static final class Builder {
        private final Span line;
        private final List<Integer> jointStarts = new ArrayList<>();
        private final List<Integer> jointEnds = new ArrayList<>();

        Builder(Span line) {
            this.line = line;
            jointStarts.add(line.from);
        }

        void scalar(int from, int to) {
            jointEnds.add(from);
            jointStarts.add(to);
        }

        /** Once the line has proved valid, and the fields are filled. */
        LineShape build(List<JsonField> fields) {
            return new LineShape(this, line, fields);
        }
    }
}
