package logtally.core.query;

/** A length of time in an option: {@code 90s}, {@code 15m}, {@code 1h30m}, {@code 7d} or {@code 2w}. */
public final class TimeLength {
    private static final String UNITS = "smhdw";
    private static final int[] UNIT_SECONDS = {
        1, Period.SECONDS_PER_MINUTE, Period.SECONDS_PER_HOUR, Period.SECONDS_PER_DAY, 7 * Period.SECONDS_PER_DAY
    };
    private static final long A_THOUSAND_YEARS = 365_250L * Period.SECONDS_PER_DAY;

    private TimeLength() {}

    /** Negative for any other text, and for over a thousand years. */
    public static long seconds(String text) {
        long total = 0;
        long number = -1;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                number = Math.max(number, 0) * 10 + (c - '0');
            } else if (number >= 0 && UNITS.indexOf(c) >= 0) {
                total += number * UNIT_SECONDS[UNITS.indexOf(c)];
                number = -1;
            } else {
                return -1;
            }
            if (Math.max(number, total) > A_THOUSAND_YEARS) {
                return -1;
            }
        }
        return number < 0 && !text.isEmpty() ? total : -1;
    }
}
