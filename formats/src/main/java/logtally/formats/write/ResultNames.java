package logtally.formats.write;

import java.util.Set;
import logtally.core.query.Period;
import logtally.formats.storage.Entry;

/** The files that a result is made of, and so the only ones that {@code --overwrite} may remove. */
final class ResultNames {
    static final String SUMMARY = "_summary.json";
    static final String SUCCESS = "_SUCCESS";

    /** The labels of {@link Period}, with 0 for any digit. */
    private static final Set<String> PERIODS = Set.of("all", "0000-00-00", "0000-W00", "0000-00");

    private ResultNames() {}

    static boolean isResultFile(Entry entry) {
        boolean isMarker = entry.name.equals(SUMMARY) || entry.name.equals(SUCCESS);
        return entry.kind == Entry.Kind.FILE && (isMarker || isPeriodFile(entry.name));
    }

    private static boolean isPeriodFile(String name) {
        int dot = name.indexOf('.');
        StringBuilder shape = new StringBuilder();
        for (int at = 0; at < dot; at++) {
            char c = name.charAt(at);
            shape.append(c >= '0' && c <= '9' ? '0' : c);
        }
        for (OutputFormat format : OutputFormat.values()) {
            if (name.substring(dot + 1).equals(format.extension())) {
                return PERIODS.contains(shape.toString());
            }
        }
        return false;
    }
}
