package logtally.nightly.feed;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import logtally.nightly.state.HeadChecksums;

/** Finds files or logs by their first lines, so that none is compared with all the others. */
final class HeadIndex<T> {
    private final NavigableMap<String, List<T>> items = new TreeMap<>();

    void add(HeadChecksums head, T item) {
        items.computeIfAbsent(head.text, unused -> new ArrayList<>()).add(item);
    }

    /** Those whose head starts with this one, or is the same. */
    List<T> startingWith(HeadChecksums head) {
        List<T> found = new ArrayList<>();
        items.subMap(head.text, head.text + Character.MAX_VALUE).values().forEach(found::addAll);
        return found;
    }

    /** Those whose head is the start of this one, or starts with it. */
    List<T> relatedTo(HeadChecksums head) {
        List<T> found = startingWith(head);
        for (int lines = 0; lines < head.lines(); lines++) {
            found.addAll(items.getOrDefault(head.first(lines).text, List.of()));
        }
        return found;
    }
}
