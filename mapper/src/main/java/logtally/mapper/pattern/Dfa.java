package logtally.mapper.pattern;

import com.google.re2j.ParsedPattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a text holds a match, at one table look-up a byte. One for each thread.
 *
 * <p>States are built when a text first reaches them. When they outgrow the memory allowed, all are dropped and the
 * search goes on from the current one. At worst each character then costs one pass over the program, as it does in a
 * plain simulation of the automaton.
 */
final class Dfa {
    // A state is the offset of its row in the table. These three have no row; they are negative to share one test.
    static final int UNKNOWN = -1;
    static final int MATCHED = -2;
    static final int DEAD = -3;

    /** The state before a text's first character. It survives every flush. */
    static final int START = 0;

    /** The column of every byte beyond ASCII. It stays UNKNOWN, which sends the search off to decode. */
    static final int UNDECODED = 0;

    /** The column for the end of the text. It leads to MATCHED or DEAD. */
    static final int END = 1;

    private static final int FIRST_CLASS = 2;
    private static final int DEFAULT_MEMORY = 4 << 20;
    private static final int BYTES_PER_STATE = 96;
    private static final int FIRST_ROWS = 16;

    private final Program program;
    private final Alphabet alphabet;
    private final int maxMemory;
    private final int rowLength;
    private final int[] columns = new int[256];
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();
    private final SparseSet reached;
    private final SparseSet advanced;
    private int[] table;
    private int memory;

    Dfa(Program program) {
        this(program, DEFAULT_MEMORY);
    }

    Dfa(Program program, int maxMemory) {
        this.program = program;
        this.maxMemory = maxMemory;
        alphabet = new Alphabet(program);
        rowLength = FIRST_CLASS + alphabet.size();
        for (int ascii = 0; ascii < Utf8.ASCII_END; ascii++) {
            columns[ascii] = FIRST_CLASS + alphabet.classOf(ascii);
        }
        reached = new SparseSet(program.size);
        advanced = new SparseSet(program.size);
        table = new int[FIRST_ROWS * rowLength];
        flush();
    }

    boolean test(byte[] bytes, int from, int to) {
        int state = START;
        int at = from;
        while (at < to) {
            int target = table[state + columns[bytes[at] & 0xFF]];
            if (target >= 0) {
                at++;
            } else {
                int width = Utf8.width(bytes, at, to);
                target = step(state, columnOf(Utf8.codePoint(bytes, at, width)));
                if (target < 0) {
                    return target == MATCHED;
                }
                at += width;
            }
            state = target;
        }
        return step(state, END) == MATCHED;
    }

    int columnOf(int codePoint) {
        return codePoint < Utf8.ASCII_END ? columns[codePoint] : FIRST_CLASS + alphabet.classOf(codePoint);
    }

    /** The next state, never UNKNOWN. After a flush, only it and START are still good. */
    int step(int state, int column) {
        int target = table[state + column];
        return target != UNKNOWN ? target : build(state, column);
    }

    private int build(int state, int column) {
        State source = states.get(state / rowLength);
        int character = column == END ? Assertions.EDGE : alphabet.example(column - FIRST_CLASS);
        int target;
        if (advance(source, character)) {
            target = MATCHED;
        } else if (column == END || (program.anchored && advanced.size() == 0)) {
            target = DEAD;
        } else {
            State successor = new State(advanced.toSortedArray(), remembered(character));
            if (memory > maxMemory) {
                flush();
                return rowOf(successor);
            }
            target = rowOf(successor);
        }
        table[state + column] = target;
        return target;
    }

    /** Fills {@code advanced} with where the threads are after the character, unless one matches before it. */
    private boolean advance(State source, int character) {
        int holding = Assertions.between(source.previous, character);
        reached.clear();
        advanced.clear();
        reached.add(program.start);
        for (int pc : source.threads) {
            reached.add(pc);
        }
        for (int i = 0; i < reached.size(); i++) {
            int pc = reached.get(i);
            int op = program.op[pc];
            if (op == ParsedPattern.MATCH) {
                return true;
            } else if (op == ParsedPattern.CHAR) {
                if (character != Assertions.EDGE && program.chars[pc].contains(character)) {
                    advanced.add(program.next[pc]);
                }
            } else if (op == ParsedPattern.SPLIT) {
                reached.add(program.next[pc]);
                reached.add(program.argument[pc]);
            } else if (op != ParsedPattern.FAIL && (op != ParsedPattern.ASSERT || program.allows(pc, holding))) {
                reached.add(program.next[pc]);
            }
        }
        return false;
    }

    /** One character for all those that the program's assertions treat alike. */
    private int remembered(int character) {
        if (character == '\n' && (program.assertions & ParsedPattern.BEGIN_LINE) != 0) {
            return '\n';
        }
        return program.assertsWords() && Assertions.isWord(character) ? 'a' : ' ';
    }

    private int rowOf(State state) {
        int row = states.size() * rowLength;
        Integer known = rows.putIfAbsent(state, row);
        if (known != null) {
            return known;
        }
        states.add(state);
        if (row == table.length) {
            table = Arrays.copyOf(table, 2 * row);
        }
        Arrays.fill(table, row, row + rowLength, UNKNOWN);
        memory += BYTES_PER_STATE + Integer.BYTES * (rowLength + state.threads.length);
        return row;
    }

    private void flush() {
        states.clear();
        rows.clear();
        memory = 0;
        rowOf(new State(new int[0], Assertions.EDGE));
    }

    /** The instructions that threads have come to, and the character that they last read. */
    private static final class State {
        final int[] threads;
        final int previous;

        State(int[] threads, int previous) {
            this.threads = threads;
            this.previous = previous;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof State
                    && previous == ((State) other).previous
                    && Arrays.equals(threads, ((State) other).threads);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(threads) + previous;
        }
    }
}
