package logtally.job;

import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Slice;

/** Cuts the slices of a plan into pieces that can be read apart. */
public final class Slicer {
    private Slicer() {}

    /** Even pieces of at most {@code maxBytes} where a source can be split, in order, with ids from 0. */
    public static List<Slice> cut(List<Slice> slices, long maxBytes) {
        List<Slice> pieces = new ArrayList<>();
        for (Slice slice : slices) {
            long bytes = slice.storedBytes();
            long count = slice.source.isSplittable() && bytes > 0 ? (bytes - 1) / maxBytes + 1 : 1;
            long from = slice.from;
            for (long left = count; left > 0; left--) {
                long to = left == 1 ? slice.to : from + (slice.from + bytes - from) / left;
                pieces.add(new Slice(pieces.size(), slice.source, from, to));
                from = to;
            }
        }
        return pieces;
    }
}
