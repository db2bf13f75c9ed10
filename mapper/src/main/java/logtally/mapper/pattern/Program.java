package logtally.mapper.pattern;

import com.google.re2j.ParsedPattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** A compiled pattern as flat arrays, indexed by instruction. {@link ParsedPattern} names the operations. */
final class Program {
    final int size;
    final int start;
    final boolean anchored;

    /** A start and an end for the match and for each group. */
    final int slotCount;

    final int[] op;
    final int[] next;
    final int[] argument;
    final CharSet[] chars;
    final Collection<CharSet> distinctChars;

    /** Every condition that some instruction asserts. */
    final int assertions;

    Program(ParsedPattern parsed) {
        ParsedPattern.Code code = parsed.compile();
        size = code.size();
        start = code.start();
        anchored = code.anchored();
        slotCount = 2 * (parsed.groupCount() + 1);
        op = new int[size];
        next = new int[size];
        argument = new int[size];
        chars = new CharSet[size];
        Map<CharSet, CharSet> distinct = new HashMap<>();
        int asserted = 0;
        for (int pc = 0; pc < size; pc++) {
            op[pc] = code.op(pc);
            next[pc] = code.next(pc);
            argument[pc] = code.argument(pc);
            CharSet set = op[pc] == ParsedPattern.CHAR ? new CharSet(code.ranges(pc)) : CharSet.EMPTY;
            CharSet known = distinct.putIfAbsent(set, set);
            chars[pc] = known == null ? set : known;
            asserted |= op[pc] == ParsedPattern.ASSERT ? argument[pc] : 0;
        }
        distinctChars = distinct.values();
        assertions = asserted;
    }

    boolean assertsWords() {
        return (assertions & (ParsedPattern.WORD_BOUNDARY | ParsedPattern.NO_WORD_BOUNDARY)) != 0;
    }

    /** Whether the ASSERT at {@code pc} is satisfied where the given {@link Assertions} hold. */
    boolean allows(int pc, int holding) {
        return (argument[pc] & ~holding) == 0;
    }
}
