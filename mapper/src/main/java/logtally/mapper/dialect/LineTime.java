package logtally.mapper.dialect;

/** The time of the line that was scanned last. */
public interface LineTime {
    long NO_TIME = Long.MIN_VALUE;

    /** Seconds since 1970 on the written (or {@code --tz}) clock, in the years 1 to 9999; or {@link #NO_TIME}. */
    long seconds();

    /** Why there was no time, with what stood there. */
    String fault();
}
