package logtally.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.ParsedPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out the fingerprints of which one must fit where a thread reads its next character, if it is to match. */
final class Openings {
    private static final int MAX_FINGERPRINTS = 8;
    private static final int MAX_LISTED_MEMBERS = 128;

    /** Stands for any character beyond ASCII: two encodings that share only the high bit, and differ in length. */
    private static final List<byte[]> ANY_BEYOND_ASCII = List.of(new byte[] {(byte) 0x80}, new byte[] {-1, -1});

    private final Program program;
    private final Map<Integer, Set<Fingerprint>> known = new HashMap<>();

    Openings(Program program) {
        this.program = program;
    }

    /** Just {@link Fingerprint#ANY} if nothing narrower can be said in a few fingerprints. */
    Set<Fingerprint> at(int pc) {
        return at(pc, Fingerprint.LENGTH);
    }

    private Set<Fingerprint> at(int pc, int length) {
        int key = pc * Fingerprint.LENGTH + length;
        Set<Fingerprint> openings = length <= 0 ? Set.of(Fingerprint.ANY) : known.get(key);
        if (openings == null) {
            openings = collect(pc, length);
            known.put(key, openings);
        }
        return openings;
    }

    private Set<Fingerprint> collect(int pc, int length) {
        SparseSet reached = new SparseSet(program.size);
        reached.add(pc);
        program.close(reached, Assertions.ALL, Integer.MAX_VALUE);
        if (program.anyMatch(reached)) {
            return Set.of(Fingerprint.ANY);
        }
        Set<Fingerprint> openings = new LinkedHashSet<>();
        for (int i = 0; i < reached.size(); i++) {
            int reader = reached.get(i);
            if (program.op[reader] == ParsedPattern.CHAR) {
                CharSet chars = program.chars[reader];
                extend(encodings(chars, 0, Utf8.ASCII_END - 1), reader, length, openings);
                extend(encodings(chars, Utf8.ASCII_END, Character.MAX_CODE_POINT), reader, length, openings);
            }
            if (openings.size() > MAX_FINGERPRINTS) {
                return at(pc, length - 1);
            }
        }
        return openings;
    }

    private void extend(List<byte[]> encodings, int reader, int length, Set<Fingerprint> openings) {
        if (encodings.isEmpty()) {
            return;
        }
        int width = encodings.get(0).length;
        if (width != encodings.get(encodings.size() - 1).length) {
            openings.add(Fingerprint.commonTo(encodings, 1));
            return;
        }
        Fingerprint head = Fingerprint.commonTo(encodings, Math.min(width, length));
        for (Fingerprint rest : at(program.next[reader], length - width)) {
            openings.add(head.followedBy(width, rest));
        }
    }

    /** The UTF-8 of the set's members between two code points, shortest first. */
    private static List<byte[]> encodings(CharSet chars, int lowest, int highest) {
        List<byte[]> encodings = new ArrayList<>();
        for (int i = 0; i < chars.ranges.length; i += 2) {
            int last = Math.min(chars.ranges[i + 1], highest);
            for (int member = Math.max(chars.ranges[i], lowest); member <= last; member++) {
                boolean surrogate = member >= Character.MIN_SURROGATE && member <= Character.MAX_SURROGATE;
                if (surrogate || member == Utf8.REPLACEMENT || encodings.size() == MAX_LISTED_MEMBERS) {
                    return ANY_BEYOND_ASCII;
                }
                encodings.add(Character.toString(member).getBytes(UTF_8));
            }
        }
        return encodings;
    }
}
