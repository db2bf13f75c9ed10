package logtally.parse.names;

import java.util.List;

/** Those of a name's candidates that apply to the current record. They are worked out again only when its layout changes. */
final class Candidates {
    final Candidate[] all;

    /** Places in {@link #all}, the best first. Valid up to {@link #count}. */
    final int[] applying;

    private final OwnFields record;
    private int count;
    private int layout;
    private boolean known;

    Candidates(List<Candidate> all, OwnFields record) {
        this.all = all.toArray(new Candidate[0]);
        this.record = record;
        applying = new int[all.size()];
    }

    int count() {
        if (layout != record.layout() || !known) {
            choose();
        }
        return count;
    }

    private void choose() {
        known = true;
        layout = record.layout();
        count = 0;
        for (int index = 0; index < all.length; index++) {
            if (all[index].applies()) {
                applying[count++] = index;
            }
        }
    }
}
