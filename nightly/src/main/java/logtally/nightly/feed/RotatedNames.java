package logtally.nightly.feed;

import java.util.regex.Pattern;

/** The names that logrotate gives to a log's copies. */
public final class RotatedNames {
    /** A number or a date. */
    private static final String STAMP = "[._-]\\d[\\d._T-]*";

    private static final String COMPRESSION = "(\\.[a-zA-Z]\\w*)?";

    private RotatedNames() {}

    /** As {@code access.log.1}, {@code access.log-20250310.gz} and {@code access.1.log} do for {@code access.log}. */
    public static boolean matches(String rotated, String live) {
        int stemEnd = live.contains(".") ? live.lastIndexOf('.') : live.length();
        if (rotated.length() <= live.length() || !rotated.regionMatches(0, live, 0, stemEnd)) {
            return false;
        }
        String extension = Pattern.quote(live.substring(stemEnd));
        return rotated.substring(stemEnd)
                .matches("(" + extension + STAMP + "|" + STAMP + extension + ")" + COMPRESSION);
    }
}
