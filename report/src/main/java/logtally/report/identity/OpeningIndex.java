package logtally.report.identity;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import logtally.report.state.Opening;

/** Finds files or logs by their first lines, so that none is compared with all the others. */
final class OpeningIndex<T> {
    private final NavigableMap<String, List<T>> items = new TreeMap<>();

    void add(Opening opening, T item) {
        items.computeIfAbsent(opening.text, unused -> new ArrayList<>()).add(item);
    }

    /** Those whose opening starts with this one, or is the same. */
    List<T> startingWith(Opening opening) {
        List<T> found = new ArrayList<>();
        for (List<T> alike :
                items.subMap(opening.text, opening.text + Character.MAX_VALUE).values()) {
            found.addAll(alike);
        }
        return found;
    }

    /** Those whose opening is the start of this one, or starts with it. */
    List<T> relatedTo(Opening opening) {
        List<T> found = startingWith(opening);
        for (int lines = 0; lines < opening.lines(); lines++) {
            found.addAll(items.getOrDefault(opening.first(lines).text, List.of()));
        }
        return found;
    }
}
