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

    public Slice(int id, Source source, long from, long to) {
        this.id = id;
        this.source = source;
        this.from = from;
        this.to = to;
    }

    /** About how many stored bytes must be read for it; 0 for a pipe. */
    public long storedBytes() {
        return Math.max(0, source.isSplittable() ? Math.min(to, source.size) - from : source.size);
    }

    public void write(Wire.Writer out) {
        source.write(out.number(id));
        out.number(from).number(to);
    }

    public static Slice read(Wire.Reader in) {
        return new Slice(in.integer(), Source.read(in), in.number(), in.number());
    }
}
