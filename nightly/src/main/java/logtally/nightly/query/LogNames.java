package logtally.nightly.query;

import java.util.List;
import java.util.regex.Pattern;

/** Names a log so that it stays the same from day to day, whatever rotation does to its files. */
final class LogNames {
    private static final Pattern COMPRESSION = Pattern.compile("\\.(gz|bz2|xz|zst|lz4|lzo|snappy|deflate|zip)$");
    /** As in {@code access.log.1} and {@code access.1.log}, but not {@code web-1.log} or {@code 192.0.2.1.log}. */
    private static final Pattern NUMBER = Pattern.compile("(?<=\\D)\\.\\d{1,4}(?=$|\\.[a-zA-Z]+$)");

    private static final Pattern DATE = Pattern.compile(
            "[._-]?(?<!\\d)(\\w+=)?(19|20)\\d\\d[._/-]?(month=)?[01]\\d[._/-]?(day=)?[0-3]\\d([T._/-]?(hour=)?\\d\\d){0,5}(?!\\d)");
    private static final Pattern OLD_DIRECTORY = Pattern.compile("(?<=^|/)(old|olddir|archives?|rotated)/");

    private LogNames() {}

    static String lasting(String file) {
        String name = file;
        for (Pattern passing : List.of(COMPRESSION, DATE, NUMBER, OLD_DIRECTORY)) {
            name = passing.matcher(name).replaceAll("");
        }
        return name.replace("//", "/");
    }
}
