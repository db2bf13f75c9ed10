package logtally.parse.spi;

/** Which of the first two numbers in {@code 10/03/2025} is the day. */
public enum DateOrder {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
}
