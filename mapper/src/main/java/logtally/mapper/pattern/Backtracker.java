package logtally.mapper.pattern;

import com.google.re2j.ParsedPattern;
import java.util.Arrays;
import logtally.core.bytes.Bytes;

/**
 * Finds the leftmost-first match and its groups by trying one way at a time, which is the quickest for everyday
 * patterns. It keeps no record of failed tries. Instead it gives up once its work is out of proportion to the text it
 * has seen, and leaves the search to a linear engine. One for each thread.
 */
final class Backtracker {
    static final int FOUND = 1;
    static final int NOT_FOUND = 0;
    static final int GAVE_UP = -1;

    // Operations that replace the SPLIT of a loop over one set of characters.
    private static final int GREEDY_RUN = 12;
    private static final int LAZY_RUN = 13;

    /** A greedy run that never gives a character back, since what follows cannot begin with one of them. */
    private static final int WHOLE_RUN = 14;

    /** Going over this many bytes of a run counts as one step. */
    private static final int RUN_BYTES_PER_STEP = 4;

    /** A frame holds an instruction and two numbers; {@link #resume} says what they mean. */
    private static final int FRAME = 3;

    private static final int MAX_STACK = FRAME << 16;
    private static final int FAILED = -1;

    private final Program program;
    private final FirstBytes[] firstBytes;
    private final int onlyFirstByte;
    private final int[] ops;
    private final int[] slots;
    private int[] stack = new int[FRAME << 4];
    private int top;

    /** Where {@link #resume} goes on in the text. */
    private int resumeAt;

    private int patience;
    private long work;
    private int origin;
    private int furthest;

    /** Each match is written to {@code slots}. */
    Backtracker(Program program, int[] slots) {
        this.program = program;
        this.slots = slots;
        firstBytes = new FirstBytes[program.size];
        SparseSet scratch = new SparseSet(program.size);
        for (int pc = 0; pc < program.size; pc++) {
            firstBytes[pc] = new FirstBytes(program, pc, scratch);
        }
        onlyFirstByte = firstBytes[program.start].only();
        ops = program.op.clone();
        for (int pc = 0; pc < ops.length; pc++) {
            if (program.isGreedyRun(pc)) {
                ops[pc] = firstBytes[program.next[pc]].overlaps(firstBytes[program.argument[pc]])
                        ? GREEDY_RUN
                        : WHOLE_RUN;
            } else if (program.isLazyRun(pc)) {
                ops[pc] = LAZY_RUN;
            }
        }
    }

    /** Opens the account that the following searches share: so many steps for each byte seen from {@code first}. */
    void allow(int stepsPerByte, int first) {
        patience = stepsPerByte;
        work = 0;
        origin = first;
        furthest = first;
    }

    int find(byte[] bytes, int from, int to, int first) {
        for (int slot = 2; slot < slots.length; slot++) {
            slots[slot] = -1;
        }
        for (int at = first; ; at += Utf8.width(bytes, at, to)) {
            if (!program.anchored) {
                at = nextStart(bytes, at, to);
            }
            int outcome = matchAt(bytes, from, to, at);
            if (outcome != NOT_FOUND || at == to || program.anchored) {
                return outcome;
            }
        }
    }

    private int nextStart(byte[] bytes, int from, int to) {
        if (onlyFirstByte != FirstBytes.SEVERAL) {
            return Bytes.indexOf(bytes, from, to, onlyFirstByte);
        }
        int at = from;
        while (!viable(program.start, bytes, at, to)) {
            at++;
        }
        return at;
    }

    private boolean viable(int pc, byte[] bytes, int at, int to) {
        return at == to || firstBytes[pc].allows(bytes[at]);
    }

    private int matchAt(byte[] bytes, int from, int to, int start) {
        top = 0;
        int pc = program.start;
        int at = start;
        while (true) {
            int next = program.next[pc];
            work++;
            switch (ops[pc]) {
                case ParsedPattern.CHAR:
                    int width = at < to ? program.chars[pc].widthAt(bytes, at, to) : 0;
                    at += width;
                    next = width == 0 ? FAILED : next;
                    break;
                case ParsedPattern.SPLIT:
                    if (exhausted(at)) {
                        return GAVE_UP;
                    }
                    next = choose(pc, bytes, at, to);
                    break;
                case WHOLE_RUN:
                case GREEDY_RUN:
                    at = runGreedily(pc, bytes, at, to);
                    next = program.argument[pc];
                    break;
                case LAZY_RUN:
                    at = runLazily(pc, bytes, at, to);
                    break;
                case ParsedPattern.SAVE:
                    push(pc, slots[program.argument[pc]], 0);
                    slots[program.argument[pc]] = at;
                    break;
                case ParsedPattern.ASSERT:
                    next = program.allows(pc, Assertions.at(bytes, from, to, at)) ? next : FAILED;
                    break;
                case ParsedPattern.JUMP:
                    break;
                case ParsedPattern.MATCH:
                    slots[0] = start;
                    slots[1] = at;
                    work -= Math.min(work, program.size); // A pass over the program for each match is fair.
                    return FOUND;
                default:
                    next = FAILED;
            }
            if (next == FAILED) {
                if (exhausted(at)) {
                    return GAVE_UP;
                }
                next = resume(bytes);
                if (next == FAILED) {
                    return NOT_FOUND;
                }
                at = resumeAt;
            }
            pc = next;
        }
    }

    /** Every cycle but a run passes a SPLIT or a failure, so asking at those bounds both time and memory. */
    private boolean exhausted(int at) {
        furthest = Math.max(furthest, at);
        return work > patience * ((long) furthest - origin + program.size) || top > MAX_STACK;
    }

    private int choose(int pc, byte[] bytes, int at, int to) {
        if (!viable(program.next[pc], bytes, at, to)) {
            return program.argument[pc];
        }
        if (viable(program.argument[pc], bytes, at, to)) {
            push(pc, at, 0);
        }
        return program.next[pc];
    }

    private int runGreedily(int pc, byte[] bytes, int from, int to) {
        int end = program.chars[program.next[pc]].endOfRun(bytes, from, to);
        work += (end - from) / RUN_BYTES_PER_STEP;
        if (end > from && ops[pc] == GREEDY_RUN) {
            push(pc, end, from);
        }
        return end;
    }

    private int runLazily(int pc, byte[] bytes, int from, int to) {
        CharSet chars = program.chars[program.argument[pc]];
        int at = from;
        while (!viable(program.next[pc], bytes, at, to) && bytes[at] >= 0 && chars.contains(bytes[at])) {
            at++;
        }
        work += (at - from) / RUN_BYTES_PER_STEP;
        push(pc, at, 0);
        return at;
    }

    private void push(int pc, int value, int floor) {
        if (top == stack.length) {
            stack = Arrays.copyOf(stack, 2 * top);
        }
        stack[top] = pc;
        stack[top + 1] = value;
        stack[top + 2] = floor;
        top += FRAME;
    }

    /**
     * Returns the instruction of the latest way not yet tried. A SAVE's frame holds the slot's old value, a greedy
     * run's holds its end and its start, and any other holds the place where the second choice begins.
     */
    private int resume(byte[] bytes) {
        while (top > 0) {
            top -= FRAME;
            int pc = stack[top];
            int argument = program.argument[pc];
            if (ops[pc] == ParsedPattern.SAVE) {
                slots[argument] = stack[top + 1];
            } else {
                resumeAt = ops[pc] == GREEDY_RUN ? shorten(pc, bytes, stack[top + 2], stack[top + 1]) : stack[top + 1];
                return argument;
            }
        }
        return FAILED;
    }

    /** Gives back characters of a run until what follows it could match, and returns its new end. */
    private int shorten(int pc, byte[] bytes, int start, int oldEnd) {
        int end = oldEnd;
        do {
            end = bytes[end - 1] >= 0 ? end - 1 : Utf8.previous(bytes, start, end);
        } while (end > start && !firstBytes[program.argument[pc]].allows(bytes[end]));
        if (end > start) {
            push(pc, end, start);
        }
        return end;
    }
}
