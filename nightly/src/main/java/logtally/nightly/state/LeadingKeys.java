package logtally.nightly.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import logtally.core.shuffle.ShuffleLine;

/**
 * The keys of one report's day that have the most lines, and a bound on all the others. Those of a few days usually prove
 * which keys lead over all of them, without reading the rest. A key is its stored bytes, with a char for each.
 */
public final class LeadingKeys {
    /** Well over the rows that a page lists, so that those are among the leaders of most days. */
    private static final int MAX_KEYS = 512;

    private static final int MAX_KEY_BYTES = 2048;

    public final Map<String, Long> counts;
    /** No other key has more lines. 0 if there is no other key. */
    public final long bound;

    private LeadingKeys(Map<String, Long> counts, long bound) {
        this.counts = counts;
        this.bound = bound;
    }

    /** Whether a day has so few keys that all of them lead, and no list of them is stored. */
    static boolean areFew(long keys) {
        return keys <= MAX_KEYS;
    }

    static LeadingKeys decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        long bound = in.getLong();
        Map<String, Long> counts = new HashMap<>(2 * MAX_KEYS);
        while (in.hasRemaining()) {
            int length = in.getShort();
            String key = new String(encoded, in.position(), length, ISO_8859_1);
            counts.put(key, in.position(in.position() + length).getLong());
        }
        return new LeadingKeys(counts, bound);
    }

    /** Takes each key of a day once. */
    static final class Finder {
        private final PriorityQueue<Map.Entry<String, Long>> best = new PriorityQueue<>(Map.Entry.comparingByValue());
        private long bound;
        private long least;

        void offer(ShuffleLine line, long count) {
            int length = line.keyEnd - line.periodEnd - 1;
            if (count <= least || length > MAX_KEY_BYTES) {
                bound = Math.max(bound, count);
                return;
            }
            best.add(Map.entry(new String(line.bytes, line.periodEnd + 1, length, ISO_8859_1), count));
            if (best.size() > MAX_KEYS) {
                bound = Math.max(bound, best.remove().getValue());
                least = best.element().getValue();
            }
        }

        boolean holdsAll() {
            return bound == 0;
        }

        LeadingKeys found() {
            Map<String, Long> counts = new HashMap<>(2 * best.size());
            best.forEach(leader -> counts.put(leader.getKey(), leader.getValue()));
            return new LeadingKeys(counts, bound);
        }

        byte[] encode() {
            int size = Long.BYTES;
            for (Map.Entry<String, Long> leader : best) {
                size += Short.BYTES + leader.getKey().length() + Long.BYTES;
            }
            ByteBuffer out = ByteBuffer.allocate(size).putLong(bound);
            for (Map.Entry<String, Long> leader : best) {
                byte[] key = leader.getKey().getBytes(ISO_8859_1);
                out.putShort((short) key.length).put(key).putLong(leader.getValue());
            }
            return out.array();
        }
    }
}
