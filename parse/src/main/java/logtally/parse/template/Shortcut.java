package logtally.parse.template;

/** A faster way through the first slots of the everyday line. It finds what the slots would find one by one. */
public abstract class Shortcut {
    protected static final int UNUSUAL = -1;

    /** How many slots it passes. */
    protected final int slots;

    /** A slot that holds no escape if the shortcut was taken. */
    protected final int plainSlot;

    protected Shortcut(int slots, int plainSlot) {
        this.slots = slots;
        this.plainSlot = plainSlot;
    }

    /** Notes the bounds of its slots, and returns where the next one starts; or {@link #UNUSUAL}. */
    protected abstract int split(byte[] bytes, int from, int to, int[] bounds);
}
