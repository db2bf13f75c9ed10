package logtally.parse.template;

/** A stretch of a line that holds a value, and the fixed text that follows it. It knows where its value may end. */
public abstract class Slot {
    public static final int NO_END = -1;

    public final ValueShape shape;

    /** For the shape {@link ValueShape#OPTIONAL}, how many of the next slots may be absent with it. */
    final int groupSize;

    /** Whether spaces may stand before the value. */
    protected boolean padded;

    /** Whether the value may end in more than one place. */
    protected boolean stretches;

    /** Whether earlier slots keep their ends once a trial has come to this one, as in a glob. Else one could swallow a cut line. */
    protected boolean settlesEarlier;

    protected Slot(ValueShape shape, int groupSize) {
        this.shape = shape;
        this.groupSize = groupSize;
    }

    public final boolean stretches() {
        return stretches;
    }

    /** Where the shortest value ends, or {@link #NO_END}; for a slot that stretches, also if that would take trying. */
    protected abstract int end(byte[] bytes, int from, int to);

    /** For a slot that stretches: the end to try after {@code tried}, which is {@link #NO_END} at first; or {@link #NO_END}. */
    protected abstract int nextEnd(byte[] bytes, int from, int tried, int lineEnd);

    /** Where the next slot starts after the value {@code [from, end)}; {@link #NO_END} if the fixed text is not there. */
    protected abstract int pastText(byte[] bytes, int from, int end, int to);
}
