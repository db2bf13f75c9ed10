package logtally.formats.hadoop;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Function;
import logtally.core.input.Slice;

/** Packs slices into about a given number of splits of equal work, each from one host where it can be. */
final class SplitPacker {
    /** A stored byte of an archive unpacks to about ten, which must be unpacked as well as mapped. */
    private static final int PACKED_COST = 20;

    /** Opening a file takes about as long as mapping this much. */
    private static final long OPENING_COST = 256 << 10;

    private static final String ANY_HOST = "";
    private static final int HOSTS_NAMED = 3;

    private final Function<Slice, List<String>> hostsOf;

    SplitPacker(Function<Slice, List<String>> hostsOf) {
        this.hostsOf = hostsOf;
    }

    /** The work that a slice makes, in bytes of plain text. */
    static long cost(Slice slice) {
        return OPENING_COST + slice.storedBytes() * (slice.source.plain ? 1 : PACKED_COST);
    }

    List<SliceSplit> pack(List<Slice> slices, int wanted) {
        Map<String, Pile> byHost = new TreeMap<>();
        for (Slice slice : costliestFirst(slices)) {
            leastLoaded(hostsOf.apply(slice), byHost).add(slice);
        }
        double share = byHost.values().stream().mapToDouble(pile -> pile.cost).sum() / wanted;
        List<SliceSplit> splits = new ArrayList<>();
        Pile rest = new Pile();
        byHost.forEach((host, pile) -> {
            // A host with too little for a task of its own would make many small tasks out of a small job.
            if (host.equals(ANY_HOST) || pile.cost < share / 2) {
                pile.slices.forEach(rest::add);
            } else {
                deal(pile, share, splits);
            }
        });
        deal(rest, share, splits);
        return splits;
    }

    private static Pile leastLoaded(List<String> hosts, Map<String, Pile> byHost) {
        return (hosts.isEmpty() ? List.of(ANY_HOST) : hosts)
                .stream()
                        .map(host -> byHost.computeIfAbsent(host, unseen -> new Pile()))
                        .min(Comparator.comparingLong(pile -> pile.cost))
                        .orElseThrow();
    }

    /** Gives each slice, costliest first, to the split that has least so far. */
    private void deal(Pile pile, double share, List<SliceSplit> splits) {
        long count = Math.min(pile.slices.size(), Math.max(1, Math.round(pile.cost / share)));
        PriorityQueue<Pile> hands = new PriorityQueue<>(Comparator.comparingLong(hand -> hand.cost));
        for (Slice slice : costliestFirst(pile.slices)) {
            Pile hand = hands.size() < count ? new Pile() : hands.remove();
            hand.add(slice);
            hands.add(hand);
        }
        for (Pile hand : hands) {
            hand.slices.sort(Comparator.comparingInt(slice -> slice.id));
            splits.add(new SliceSplit(hand.slices, nearestHosts(hand)));
        }
    }

    /** Hadoop takes all of a split's hosts as equally good, so those with far less than the best are left out. */
    private List<String> nearestHosts(Pile hand) {
        Map<String, Long> held = new TreeMap<>();
        for (Slice slice : hand.slices) {
            hostsOf.apply(slice).forEach(host -> held.merge(host, cost(slice), Long::sum));
        }
        long most = held.values().stream().max(Long::compare).orElse(0L);
        return held.entrySet().stream()
                .filter(host -> host.getValue() > most / 2)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(HOSTS_NAMED)
                .map(Map.Entry::getKey)
                .collect(toList());
    }

    private static List<Slice> costliestFirst(List<Slice> slices) {
        List<Slice> sorted = new ArrayList<>(slices);
        sorted.sort(Comparator.comparingLong(SplitPacker::cost).reversed());
        return sorted;
    }

    private static final class Pile {
        final List<Slice> slices = new ArrayList<>();
        long cost;

        void add(Slice slice) {
            slices.add(slice);
            cost += cost(slice);
        }
    }
}
