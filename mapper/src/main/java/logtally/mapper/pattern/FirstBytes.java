package logtally.mapper.pattern;

import com.google.re2j.ParsedPattern;
import java.util.Arrays;
import java.util.BitSet;

/**
 * For each instruction, the bytes that can come next if a thread there is to match. It may allow too many, never too
 * few, and it does not tell the bytes beyond ASCII apart.
 */
final class FirstBytes {
    static final int SEVERAL = -1;
    private static final int WORDS = 256 / Long.SIZE;

    /** Past so many instructions the answer is "any byte", which keeps the analysis linear. */
    private static final int MAX_VISITS = 200;

    private final Program program;
    private final long[] bits;

    FirstBytes(Program program) {
        this.program = program;
        bits = new long[WORDS * program.size];
        SparseSet reached = new SparseSet(program.size);
        for (int pc = 0; pc < program.size; pc++) {
            collect(pc, reached);
        }
    }

    private void collect(int origin, SparseSet reached) {
        reached.clear();
        reached.add(origin);
        for (int i = 0; i < reached.size(); i++) {
            int pc = reached.get(i);
            int op = program.op[pc];
            if (op == ParsedPattern.MATCH || i == MAX_VISITS) {
                Arrays.fill(bits, WORDS * origin, WORDS * (origin + 1), -1L);
                return;
            } else if (op == ParsedPattern.CHAR) {
                include(origin, program.chars[pc].ranges);
            } else if (op == ParsedPattern.SPLIT) {
                reached.add(program.next[pc]);
                reached.add(program.argument[pc]);
            } else if (op != ParsedPattern.FAIL
                    && (op != ParsedPattern.ASSERT || program.allows(pc, ~ParsedPattern.END_TEXT))) {
                reached.add(program.next[pc]);
            }
        }
    }

    private void include(int pc, int[] ranges) {
        for (int i = 0; i < ranges.length; i += 2) {
            for (int ascii = ranges[i]; ascii <= ranges[i + 1] && ascii < Utf8.ASCII_END; ascii++) {
                bits[WORDS * pc + ascii / Long.SIZE] |= 1L << ascii;
            }
            if (ranges[i + 1] >= Utf8.ASCII_END) {
                Arrays.fill(bits, WORDS * pc + WORDS / 2, WORDS * (pc + 1), -1L);
                return;
            }
        }
    }

    boolean allows(int pc, byte next) {
        return (bits[WORDS * pc + ((next & 0xFF) >>> 6)] & (1L << next)) != 0;
    }

    boolean overlap(int pc, int otherPc) {
        long common = 0;
        for (int word = 0; word < WORDS; word++) {
            common |= bits[WORDS * pc + word] & bits[WORDS * otherPc + word];
        }
        return common != 0;
    }

    /** The one byte that the instruction allows, or else {@link #SEVERAL}. */
    int only(int pc) {
        BitSet allowed = BitSet.valueOf(Arrays.copyOfRange(bits, WORDS * pc, WORDS * (pc + 1)));
        return allowed.cardinality() == 1 ? allowed.nextSetBit(0) : SEVERAL;
    }
}
