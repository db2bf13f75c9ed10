package logtally.core.input;

import logtally.core.Wire;

/** The lines of a source that start in {@code [from, to)}. Offsets count bytes of content, unpacked and decoded. */
public final class Slice {
    /** As {@link #to}: up to the planned size of a plain file, and to the end of anything else. */
    public static final long END = Long.MAX_VALUE;

    /** Its place among the run's slices, which are in the order of their sources and offsets. */
    public final int id;

    public final Source source;
    public final long from;
    public final long to;

    /** The range that it was cut from. A record of several lines may cross a cut, but not these. */
    public final long uncutFrom;

    public final long uncutTo;

    /**
     * 0, unless the source can be entered only at certain places, such as the blocks of bzip2. Then it is the smallest
     * piece worth cutting, {@link #from} and {@link #to} count stored bytes, and a reader moves both forward to such a
     * place.
     */
    public final long leastPiece;

    public Slice(int id, Source source, long from, long to) {
        this(id, source, from, to, from, to, 0);
    }

    private Slice(int id, Source source, long from, long to, long uncutFrom, long uncutTo, long leastPiece) {
        this.leastPiece = leastPiece;
        this.id = id;
        this.source = source;
        this.from = from;
        this.to = to;
        this.uncutFrom = uncutFrom;
        this.uncutTo = uncutTo;
    }

    public Slice piece(int pieceId, long pieceFrom, long pieceTo) {
        return new Slice(pieceId, source, pieceFrom, pieceTo, uncutFrom, uncutTo, leastPiece);
    }

    /** Lets a slice that covers its whole source be cut into pieces of at least {@code least} stored bytes. */
    public Slice cutByStoredBytes(long least) {
        return new Slice(id, source, from, to, uncutFrom, uncutTo, least);
    }

    /** Whether it is a part of a source that was {@link #cutByStoredBytes}. */
    public boolean isStoredRange() {
        return leastPiece > 0 && (from > 0 || to != END);
    }

    public boolean isSplittable() {
        return leastPiece > 0 || source.isSplittable();
    }

    /** The same lines, read from a copy. */
    public Slice withSource(Source copy) {
        return new Slice(id, copy, from, to, uncutFrom, uncutTo, leastPiece);
    }

    /** About how many stored bytes must be read for it; 0 for a pipe. */
    public long storedBytes() {
        return Math.max(0, isSplittable() ? Math.min(to, source.size) - from : source.size);
    }

    public void write(Wire.Writer out) {
        source.write(out.number(id));
        out.number(from).number(to).number(uncutFrom).number(uncutTo).number(leastPiece);
    }

    public static Slice read(Wire.Reader in) {
        return new Slice(
                in.integer(), Source.read(in), in.number(), in.number(), in.number(), in.number(), in.number());
    }
}
