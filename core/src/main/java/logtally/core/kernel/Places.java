package logtally.core.kernel;

import java.util.Arrays;

/** What a search found, in ascending order. Good until the next search, and for one thread. */
public abstract class Places {
    int[] places = {};
    int count;

    Places() {}

    public final int count() {
        return count;
    }

    /** From 0. */
    public final int place(int nth) {
        return places[nth];
    }

    /** Makes room for so many more. */
    final void reserve(int more) {
        if (places.length - count < more) {
            places = Arrays.copyOf(places, 2 * (count + more));
        }
    }
}
