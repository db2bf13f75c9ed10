package logtally.parse.access;

import java.util.List;
import logtally.core.bytes.Bytes;
import logtally.core.kernel.Kernel;
import logtally.core.kernel.Kernels;
import logtally.parse.template.Literal;
import logtally.parse.template.Shortcut;
import logtally.parse.template.ValueShape;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut through the fields that most access logs start with, from the client to the status or the agent, for the
 * everyday line: one client, no ident, no user and no escape. It finds what the slots would find one by one, in less than
 * half the time, because fixed offsets let the processor run ahead. Any other line is left to the slots.
 */
final class CommonLogPrefix extends Shortcut {

    /** The client, the user, the time, the request and the status. */
    private static final int USUAL_SLOTS = 5;

    private static final long SPACES = Bytes.repeated(' ');
    private static final Literal NOBODY = new Literal(" - - [");
    private static final Literal BEFORE_REQUEST = new Literal("] \"");

    private static final Literal BEFORE_REFERER = new Literal(" \"");
    private static final Literal BEFORE_AGENT = new Literal("\" \"");
    private static final String FROM_USER = "TEXT( [)STAMP(] \")QUOTED(\" )STATUS( )";
    private static final String SIZE_TO_AGENT = "NUMBER( \")QUOTED(\" \")QUOTED(";

    /** Of {@code " 200 }, after the request: XOR leaves 0 for each fixed byte and 0 to 9 for each digit. */
    private static final long STATUS_TEXT = Values.wordOf("\" 000 ");
    /** Lifts a byte to its high bit if it is above that. */
    private static final long STATUS_HEADROOM = 0x7F_76_76_76_7F_7FL;

    private static final int STATUS_TEXT_BYTES = "\" 000 ".length();

    /** The request's closing quote, and those around the referer and the agent, if the line is usual. */
    private final int[] stops = new int[2 * Kernel.STOPS];

    private final boolean hasHost;
    private final boolean hasIdent;

    /** What follows the agent, from its closing quote on; null if the layout has other fields after the status. */
    private final @Nullable Literal afterAgent;

    private CommonLogPrefix(boolean hasHost, boolean hasIdent, int toStatus, @Nullable Literal afterAgent) {
        super(/* firstPlainSlot= */ toStatus - 2); // The request stands before the status.
        this.afterAgent = afterAgent;
        this.hasHost = hasHost;
        this.hasIdent = hasIdent;
    }

    /** Null if the layout starts otherwise. */
    static @Nullable CommonLogPrefix of(SlotLayout layout) {
        StringBuilder outline = new StringBuilder(layout.start.text);
        for (ServerSlot slot : layout.slots) {
            boolean odd = (slot.shape == ValueShape.STAMP && !slot.bracketedTime)
                    || (slot.shape == ValueShape.TEXT && !slot.stretches());
            outline.append(odd ? "?" : slot.shape.name())
                    .append('(')
                    .append(slot.after.text)
                    .append(')');
        }
        for (String host : List.of("", "WORD( )")) {
            for (String client : List.of("LIST( - )", "LIST( )WORD( )")) {
                if (outline.toString().startsWith(host + client + FROM_USER)) {
                    boolean hasIdent = client.contains("WORD");
                    int toStatus = USUAL_SLOTS + (host.isEmpty() ? 0 : 1) + (hasIdent ? 1 : 0);
                    boolean hasAgent = outline.toString().startsWith(host + client + FROM_USER + SIZE_TO_AGENT + '"');
                    return new CommonLogPrefix(
                            !host.isEmpty(), hasIdent, toStatus, hasAgent ? layout.slots[toStatus + 2].after : null);
                }
            }
        }
        return null;
    }

    @Override
    protected int split(byte[] bytes, int from, int to, int[] bounds) {
        int client = hasHost ? Values.find(bytes, from, to, ' ') + 1 : from;
        int clientEnd = endOfClient(bytes, client, to);
        int time = clientEnd + NOBODY.length;
        int timeEnd = time + ServerSlot.LOCAL_TIME_BYTES;
        int request = timeEnd + BEFORE_REQUEST.length;
        if (request >= to
                || clientEnd == client
                || bytes[clientEnd - 1] == ','
                || !NOBODY.standsAt(bytes, clientEnd, to)
                || !ServerSlot.hasLocalTimeSeparators(bytes, time)
                || !BEFORE_REQUEST.standsAt(bytes, timeEnd, to)) {
            return UNUSUAL;
        }
        Kernels.current().findStops(bytes, request, to, stops);
        int requestEnd = stops[0];
        int next = requestEnd + STATUS_TEXT_BYTES;
        if (next > to || !isStatusText(Bytes.word(bytes, requestEnd))) {
            return UNUSUAL;
        }
        int slot = hasHost ? note(bounds, 0, from, client - 1) : 0;
        slot = note(bounds, slot, client, clientEnd);
        slot = hasIdent ? note(bounds, slot, clientEnd + 1, clientEnd + 2) : slot;
        slot = note(bounds, slot, clientEnd + 3, clientEnd + 4);
        slot = note(bounds, slot, time, timeEnd);
        slot = note(bounds, slot, request, requestEnd);
        slots = note(bounds, slot, requestEnd + 2, next - 1);
        return afterAgent == null ? next : splitUpToAgent(bytes, next, to, bounds, afterAgent);
    }

    /** Passes the size, the referer and the agent, or none of them. */
    private int splitUpToAgent(byte[] bytes, int size, int to, int[] bounds, Literal end) {
        int sizeEnd = bytes[size] == '-' ? size + 1 : Values.skipDigits(bytes, size, to);
        if (sizeEnd == size || !BEFORE_REFERER.standsAt(bytes, sizeEnd, to)) {
            return size;
        }
        int referer = sizeEnd + BEFORE_REFERER.length;
        int refererEnd = Math.min(to, stops[2]);
        if (!BEFORE_AGENT.standsAt(bytes, refererEnd, to)) {
            return size;
        }
        int agent = refererEnd + BEFORE_AGENT.length;
        int agentEnd = Math.min(to, stops[4]);
        if (!end.standsAt(bytes, agentEnd, to)) {
            return size;
        }
        int slot = note(bounds, slots, size, sizeEnd);
        slot = note(bounds, slot, referer, refererEnd);
        slots = note(bounds, slot, agent, agentEnd);
        return agentEnd + end.length;
    }

    /** Two words hold any IPv4 address, and need no loop. */
    private static int endOfClient(byte[] bytes, int from, int to) {
        long first = Bytes.firstMatch(Bytes.word(bytes, from), SPACES);
        long second = Bytes.firstMatch(Bytes.word(bytes, from + Long.BYTES), SPACES);
        return (first | second) != 0 ? from + Bytes.firstMarked(first, second) : Values.find(bytes, from, to, ' ');
    }

    private static boolean isStatusText(long word) {
        long difference = Bytes.firstBytes(word ^ STATUS_TEXT, STATUS_TEXT_BYTES);
        return (((difference + STATUS_HEADROOM) | difference) & Bytes.HIGH_BITS) == 0;
    }

    private static int note(int[] bounds, int slot, int from, int to) {
        bounds[2 * slot] = from;
        bounds[2 * slot + 1] = to;
        return slot + 1;
    }
}
