package logtally.core.measure;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A time and its offset as one number, in the order of instants. That is how {@code min:time} and {@code max:time} are stored. */
public final class Timestamps {
    /** The offset of a time that was written with none. */
    public static final int NO_OFFSET = Integer.MIN_VALUE;

    /** The low bits are 0 for a time with no offset, and otherwise the offset plus {@link #UTC}. */
    private static final int OFFSET_BITS = 18;

    private static final int UTC = 1 << (OFFSET_BITS - 1);

    private Timestamps() {}

    /** Takes the seconds since 1970 on the time's own clock. A time with {@link #NO_OFFSET} is ordered as UTC. */
    public static long pack(long seconds, int offset) {
        return offset == NO_OFFSET ? seconds << OFFSET_BITS : ((seconds - offset) << OFFSET_BITS) + UTC + offset;
    }

    /** As ISO 8601, with the offset if it has one. */
    public static String format(long packed) {
        int low = (int) packed & ((1 << OFFSET_BITS) - 1);
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(low == 0 ? 0 : low - UTC);
        String local = LocalDateTime.ofEpochSecond(packed >> OFFSET_BITS, 0, offset)
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
        return low == 0 ? local : local + offset.getId().replace("Z", "+00:00");
    }

    /** The seconds since 1970 in UTC of what {@link #format} wrote. */
    public static long epochSecond(String formatted) {
        boolean hasOffset = formatted.length() > "2025-03-10T14:05:00".length();
        return OffsetDateTime.parse(hasOffset ? formatted : formatted + "Z").toEpochSecond();
    }
}
