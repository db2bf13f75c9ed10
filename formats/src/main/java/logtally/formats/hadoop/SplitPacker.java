package logtally.formats.hadoop;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import logtally.core.input.Slice;

/** Packs slices into about a given number of splits of equal work, each from one host where it can be. */
final class SplitPacker {
    /** A stored byte of an archive unpacks to about ten, which must be unpacked as well as mapped. */
    private static final int PACKED_COST = 20;

    /** Opening a file takes about as long as mapping this much. */
    private static final long OPENING_COST = 256 << 10;

    /** A slice counts as small if this many of its size fit in a split. */
    private static final int SMALL_PER_SPLIT = 4;

    private static final String ANY_HOST = "";
    private static final int HOSTS_NAMED = 3;

    private final Function<Slice, List<String>> hostsOf;

    SplitPacker(Function<Slice, List<String>> hostsOf) {
        this.hostsOf = hostsOf;
    }

    /** The slices, with a bundle's first member standing for all: one task reads them, so that it is unpacked once. */
    static List<Slice> units(List<Slice> slices) {
        Set<URI> bundles = new HashSet<>();
        return slices.stream()
                .filter(slice -> slice.source.member == null || bundles.add(slice.source.location))
                .collect(toList());
    }

    /** The work that one of the {@link #units} makes, in bytes of plain text. */
    static long cost(Slice slice) {
        if (slice.source.member != null) {
            return OPENING_COST + slice.source.member.bundleBytes * PACKED_COST;
        }
        return OPENING_COST + slice.storedBytes() * (slice.source.plain ? 1 : PACKED_COST);
    }

    List<SliceSplit> pack(List<Slice> slices, int wanted) {
        Map<String, SliceGroup> byHost = new TreeMap<>();
        for (Slice slice : costliestFirst(units(slices))) {
            leastLoaded(hostsOf.apply(slice), byHost).add(slice);
        }
        double costPerSplit =
                byHost.values().stream().mapToDouble(group -> group.cost).sum() / wanted;
        List<SliceSplit> splits = new ArrayList<>();
        SliceGroup rest = new SliceGroup();
        byHost.forEach((host, group) -> {
            // A host with too little for a task of its own would make many small tasks out of a small job.
            if (host.equals(ANY_HOST) || group.cost < costPerSplit / 2) {
                group.slices.forEach(rest::add);
            } else {
                distribute(group, costPerSplit, splits);
            }
        });
        distribute(rest, costPerSplit, splits);
        return withAllMembers(splits, slices);
    }

    private static List<SliceSplit> withAllMembers(List<SliceSplit> splits, List<Slice> slices) {
        Map<URI, List<Slice>> members = slices.stream()
                .filter(slice -> slice.source.member != null)
                .collect(groupingBy(slice -> slice.source.location));
        List<SliceSplit> whole = new ArrayList<>();
        for (SliceSplit split : splits) {
            List<Slice> all = new ArrayList<>();
            for (Slice unit : split.slices()) {
                all.addAll(
                        unit.source.member == null ? List.of(unit) : requireNonNull(members.get(unit.source.location)));
            }
            whole.add(new SliceSplit(all, List.of(split.getLocations())));
        }
        return whole;
    }

    private static SliceGroup leastLoaded(List<String> hosts, Map<String, SliceGroup> byHost) {
        return (hosts.isEmpty() ? List.of(ANY_HOST) : hosts)
                .stream()
                        .map(host -> byHost.computeIfAbsent(host, unseen -> new SliceGroup()))
                        .min(Comparator.comparingLong(group -> group.cost))
                        .orElseThrow();
    }

    /**
     * Gives each large slice, costliest first, to the split that has least so far. Small ones then fill the splits in their
     * order, so that a task sees whole days, and few keys of a day are sent by several.
     */
    private void distribute(SliceGroup group, double costPerSplit, List<SliceSplit> splits) {
        long count = Math.min(group.slices.size(), Math.max(1, Math.round(group.cost / costPerSplit)));
        PriorityQueue<SliceGroup> bins = new PriorityQueue<>(Comparator.comparingLong(bin -> bin.cost));
        while (bins.size() < count) {
            bins.add(new SliceGroup());
        }
        long share = group.cost / Math.max(1, count);
        List<Slice> small = new ArrayList<>();
        for (Slice slice : costliestFirst(group.slices)) {
            if (cost(slice) > share / SMALL_PER_SPLIT) {
                SliceGroup bin = bins.remove();
                bin.add(slice);
                bins.add(bin);
            } else {
                small.add(slice);
            }
        }
        small.sort(Comparator.comparingInt(slice -> slice.id));
        for (int next = 0; next < small.size(); ) {
            SliceGroup bin = bins.remove();
            do {
                bin.add(small.get(next++));
            } while (next < small.size() && bin.cost + cost(small.get(next)) <= share);
            bins.add(bin);
        }
        bins.removeIf(bin -> bin.slices.isEmpty());
        for (SliceGroup bin : bins) {
            bin.slices.sort(Comparator.comparingInt(slice -> slice.id));
            splits.add(new SliceSplit(bin.slices, nearestHosts(bin)));
        }
    }

    /** Hadoop takes all of a split's hosts as equally good, so those with far less than the best are left out. */
    private List<String> nearestHosts(SliceGroup bin) {
        Map<String, Long> held = new TreeMap<>();
        for (Slice slice : bin.slices) {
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

    private static final class SliceGroup {
        final List<Slice> slices = new ArrayList<>();
        long cost;

        void add(Slice slice) {
            slices.add(slice);
            cost += cost(slice);
        }
    }
}
