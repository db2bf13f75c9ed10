package logtally.formats.write;

import java.io.IOException;
import java.util.regex.Pattern;
import logtally.formats.storage.Entry;
import logtally.formats.storage.Storage;

/** The files that a result is made of, and so the only ones that {@code --overwrite} may remove. */
final class ResultNames {
    static final String SUMMARY = "_summary.json";
    static final String SUCCESS = "_SUCCESS";

    static final String PART = "part";

    /** A period's label or a partition's file, and the extension of an {@link OutputFormat}. */
    private static final Pattern PERIOD_FILE = Pattern.compile(
            "(all|part(-\\d+-\\d+)?|\\d{4}-(W\\d\\d|\\d\\d|\\d\\d-\\d\\d(T[\\d+-]+)?))\\.(txt|csv|jsonl|prom|parquet)");

    /** Ends the search in a loop of links. */
    private static final int MAX_DEPTH = 32;

    private ResultNames() {}

    /** Whether it is a file of a result, or the directory of a group that holds nothing else. */
    static boolean isOfResult(Entry entry, Storage storage) throws IOException {
        if (entry.kind == Entry.Kind.FILE) {
            return entry.name.equals(SUMMARY)
                    || entry.name.equals(SUCCESS)
                    || PERIOD_FILE.matcher(entry.name).matches();
        }
        return isOfGroup(entry, storage, MAX_DEPTH);
    }

    private static boolean isOfGroup(Entry entry, Storage storage, int depth) throws IOException {
        if (entry.kind != Entry.Kind.DIRECTORY || entry.name.indexOf('=') < 1 || depth == 0) {
            return entry.kind == Entry.Kind.FILE
                    && PERIOD_FILE.matcher(entry.name).matches();
        }
        for (Entry inner : storage.list(entry.location)) {
            if (!isOfGroup(inner, storage, depth - 1)) {
                return false;
            }
        }
        return true;
    }
}
