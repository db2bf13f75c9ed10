package logtally.parse.time;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.time.Cursor.ABSENT;

import logtally.core.bytes.Bytes;
import logtally.parse.spi.DateOrder;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Tells where a stamp ends that starts at a known place in a line, and makes the reader of its time. For one thread. */
public final class StampFinder {
    public static final int NONE = -1;
    /** The spelling that stands for all that programs usually write. */
    public static final String USUAL = "";
    /** The spelling of seconds or milliseconds since 1970, by log4j's name. */
    public static final String EPOCH = "UNIX";

    private static final int SECOND_DIGITS = 10;
    private static final int MILLISECOND_DIGITS = 13;
    private static final long ISO_DATE = Values.wordOf("0000-00-");
    private static final long ISO_CLOCK = Values.wordOf("00 00:00");
    // The bits in which a stamp may differ from those. They let the six marks after 9 pass for digits.
    private static final long DATE_DIGITS = 0x000F0F000F0F0F0FL;
    private static final long CLOCK_DIGITS = 0x0F0F000F0FFF0F0FL;

    public final String spelling;
    private final boolean isUsual;
    private final @Nullable StampParser parser;
    private final Cursor cursor = new Cursor();
    private final Stamp stamp = new Stamp();
    private final StampCache last = new StampCache();
    private boolean lastHadNoYear;

    /** Any other spelling is a {@code --time-format}. Throws a usage error if that is wrong. */
    public StampFinder(String spelling) {
        this.spelling = spelling;
        isUsual = spelling.equals(USUAL);
        parser = spelling.equals(EPOCH) ? null : parserIn(DateOrder.UNKNOWN);
    }

    private StampParser parserIn(DateOrder order) {
        return isUsual || spelling.equals(EPOCH) ? new LogStampParser(order) : StampParser.of(spelling);
    }

    /** A quick test for the commonest of the usual spellings, {@code 2025-03-10 14:05}, with a space or a T. */
    public static boolean isIsoAt(byte[] bytes, int from, int to) {
        long date = Bytes.word(bytes, from) ^ ISO_DATE;
        long clock = Bytes.word(bytes, from + Long.BYTES) ^ ISO_CLOCK;
        int middle = bytes[from + "2025-03-10".length()];
        return to - from >= 2 * Long.BYTES
                && ((date & ~DATE_DIGITS) | (clock & ~CLOCK_DIGITS)) == 0
                && (middle == ' ' || middle == 'T');
    }

    /** The end of the stamp that starts there, or {@link #NONE}. The stamp may name an impossible date, or none. */
    public int endOf(byte[] bytes, int from, int to) {
        int end = from + last.length();
        if (end > from && end <= to && last.fits(bytes, from) && !ClockSuffix.mayGoOn(bytes, end, to, lastHadNoYear)) {
            return end;
        }
        return parse(bytes, from, to);
    }

    private int parse(byte[] bytes, int from, int to) {
        if (parser == null || !parser.read(cursor.over(bytes, from, to), stamp.clear())) {
            return parser == null || isUsual ? endOfEpoch(bytes, from, to) : NONE;
        }
        if (isDigit(cursor.peek(0)) && isDigit(bytes[cursor.at - 1])) {
            return NONE;
        }
        last.remember(bytes, from, cursor.at, stamp, 0);
        lastHadNoYear = stamp.year == ABSENT;
        return cursor.at;
    }

    /** Among the usual spellings it takes a fraction, since any other number may be an id. */
    private int endOfEpoch(byte[] bytes, int from, int to) {
        int end = from < to && bytes[from] == '1' ? Values.skipDigits(bytes, from, to) : from;
        if (end - from == 1 && bytes[end] == '.') {
            int word = Math.min(Values.find(bytes, end, to, '\t'), Values.find(bytes, end, to, ' '));
            return Epochs.seconds(bytes, from, word) == LineTime.NO_TIME
                    ? NONE
                    : word; // With an exponent, as zap writes it.
        }
        if (end - from == SECOND_DIGITS && end + 1 < to && bytes[end] == '.' && isDigit(bytes[end + 1])) {
            return Values.skipDigits(bytes, end + 1, to);
        }
        return !isUsual && (end - from == SECOND_DIGITS || end - from == MILLISECOND_DIGITS) ? end : NONE;
    }

    /** The time of a field that holds what {@link #endOf} found. */
    public LineTime time(TimeRules rules, Field found) {
        return new TimeOfStamp(found, parserIn(rules.order), new WallClock(rules));
    }
}
