package logtally.parse.access;

import java.util.Arrays;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/**
 * Splits lines into the slots of a {@link SlotLayout}, noting only where each starts and ends.
 *
 * <p>Each slot takes the shortest text that it can. If the rest of the line then does not fit, the latest slot that
 * stretches takes more, as a {@code *} does in a glob. Earlier ones never need to, so there is no search tree.
 */
final class AccessLineSplitter {
    /** Keeps the cost of a line in proportion to its length. */
    private static final int MAX_STRETCHES = 200;

    private final Literal start;
    private final Slot[] slots;
    private final int requiredSlots;
    private final Template.Extras extras;
    private final int[] bounds;
    private final @Nullable CommonLogPrefix shortcut;

    private byte[] line = new byte[Bytes.SLACK];
    private int lineEnd;
    /** A slot that is known to hold no backslash, or -1. */
    private int plainSlot = -1;
    /** Of the failure that came furthest; -1 for the text before the first slot, one past the last for extras. */
    private int failedSlot;

    private int failedAt;

    AccessLineSplitter(SlotLayout layout) {
        start = layout.start;
        slots = layout.slots;
        requiredSlots = layout.requiredSlots;
        extras = layout.extras;
        shortcut = CommonLogPrefix.of(layout);
        bounds = new int[2 * slots.length];
    }

    /** Points the span at a slot of the line that was split last, as it is written. */
    Span raw(int slot, Span into) {
        return Values.set(into, line, bounds[2 * slot], bounds[2 * slot + 1]);
    }

    boolean mayHoldEscapes(int slot) {
        return slot != plainSlot;
    }

    boolean split(byte[] bytes, int from, int to) {
        if (line != bytes) { // Skips the collector's write barrier, line after line.
            line = bytes;
        }
        lineEnd = to;
        if (shortcut != null) {
            int next = shortcut.split(bytes, from, to, bounds);
            if (next != CommonLogPrefix.UNUSUAL) {
                plainSlot = shortcut.requestSlot;
                return splitFrom(shortcut.slots, next) || splitSlotBySlot(from);
            }
        }
        return splitSlotBySlot(from);
    }

    private boolean splitSlotBySlot(int from) {
        plainSlot = -1;
        failedSlot = -1;
        failedAt = from;
        return start.standsAt(line, from, lineEnd) && (splitFrom(0, from + start.length) || splitStretching());
    }

    private boolean splitFrom(int firstSlot, int from) {
        byte[] bytes = line;
        int to = lineEnd;
        int at = from;
        for (int index = firstSlot; index < slots.length; index++) {
            Slot slot = slots[index];
            int end = slot.end(bytes, at, to);
            bounds[2 * index] = at;
            bounds[2 * index + 1] = end;
            if (end == Slot.NO_END || !slot.after.standsAt(bytes, end, to)) {
                return endsEarly(index, end) || fail(index, at);
            }
            at = end + slot.after.length;
        }
        return at == to || isExtra(at) || fail(slots.length, at);
    }

    private boolean isExtra(int at) {
        int next = Values.skipSpaces(line, at, lineEnd);
        boolean parted = next > at || line[at] == '\t';
        if (next == lineEnd || extras == Template.Extras.ANY) {
            return parted;
        }
        return extras == Template.Extras.AT_QUOTE && parted && (line[next] == '"' || (at > 0 && line[at - 1] == '"'));
    }

    private boolean endsEarly(int index, int end) {
        int closing = slots[index].shape == ValueShape.QUOTED ? 1 : 0;
        if (index + 1 < requiredSlots || index + 1 == slots.length || end == Slot.NO_END) {
            return false;
        }
        Arrays.fill(bounds, 2 * index + 2, bounds.length, 0);
        return end + closing <= lineEnd && Values.skipSpaces(line, end + closing, lineEnd) == lineEnd;
    }

    private boolean fail(int slot, int at) {
        failedSlot = slot;
        failedAt = at;
        return false;
    }

    private boolean splitStretching() {
        int furthestSlot = failedSlot;
        int furthestAt = failedAt;
        for (int tries = 0; tries < MAX_STRETCHES; tries++) {
            int index = stretchBefore(failedSlot);
            if (index < 0) {
                break;
            }
            if (splitFrom(index + 1, bounds[2 * index + 1] + slots[index].after.length)) {
                return true;
            }
            if (failedSlot > furthestSlot) {
                furthestSlot = failedSlot;
                furthestAt = failedAt;
            }
        }
        return fail(furthestSlot, furthestAt);
    }

    /** Moves the end of the latest slot that stretches, and returns its index; negative if that cannot be done. */
    private int stretchBefore(int failed) {
        int index = failed - 1;
        while (index >= 0 && !slots[index].stretches) {
            index--;
        }
        if (index < 0) {
            return index;
        }
        int end = slots[index].nextEnd(line, bounds[2 * index], bounds[2 * index + 1] + 1, lineEnd);
        bounds[2 * index + 1] = end;
        return end == Slot.NO_END ? -1 : index;
    }

    /** Where the last line stopped fitting. */
    int failedAt() {
        return failedAt;
    }

    String fault() {
        String found = Values.found(line, failedAt, lineEnd);
        if (failedSlot < 0) {
            return "expected '" + Printable.of(start.text) + "' at the start, found " + found;
        }
        if (failedSlot == slots.length) {
            return "text after the format's last field: " + found;
        }
        Slot slot = slots[failedSlot];
        if (slot.shape == ValueShape.QUOTED && slot.end(line, failedAt, lineEnd) == lineEnd) {
            return slot.expectation() + " has no closing quote: " + found;
        }
        String then = slot.after.length == 0 ? "" : " and then '" + Printable.of(slot.after.text) + "'";
        return "expected " + Printable.of(slot.expectation()) + then + ", found " + found;
    }
}
