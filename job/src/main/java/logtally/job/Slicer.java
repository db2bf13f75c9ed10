package logtally.job;

import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Slice;

/** Cuts the slices of a plan into pieces that can be read apart. */
public final class Slicer {
    private Slicer() {}

    /**
     * Cuts where a source can be split, at multiples of {@code maxBytes}, so that pieces line up with a file system's
     * blocks. They come in order, with ids from 0.
     */
    public static List<Slice> cut(List<Slice> slices, long maxBytes) {
        List<Slice> pieces = new ArrayList<>();
        for (Slice slice : slices) {
            long from = slice.from;
            long end = slice.isSplittable() ? from + slice.storedBytes() : from;
            long step = Math.max(1, slice.leastPiece / maxBytes) * maxBytes;
            for (long to = (from / step + 1) * step; to < end; to += step) {
                pieces.add(slice.piece(pieces.size(), from, to));
                from = to;
            }
            pieces.add(slice.piece(pieces.size(), from, slice.to));
        }
        return pieces;
    }
}
