package logtally.web.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import logtally.core.query.Measure;
import logtally.nightly.query.ShownReport;

/** What a number stands for, and so how it is written. */
enum Unit {
    PLAIN,
    /** From a sketch. */
    ESTIMATE,
    BYTES,
    SECONDS,
    /** Seconds since 1970. */
    TIME,
    RATE;

    /** The common name, and nginx's variables that hold seconds. */
    private static final Set<String> IN_SECONDS = Set.of(
            "duration", "request_time", "upstream_response_time", "upstream_connect_time", "upstream_header_time");

    private static final Set<String> IN_BYTES =
            Set.of("bytes", "bytes_sent", "body_bytes_sent", "bytes_received", "request_length");

    private static final int MINUTE = 60;
    private static final int HOUR = 3600;

    static Unit of(Measure measure) {
        switch (measure.kind) {
            case RATE:
                return RATE;
            case UNIQUES:
                return ESTIMATE;
            case FIRST:
            case LAST:
                return TIME;
            case DISTINCT:
            case COUNT:
                return PLAIN;
            default:
                String field = measure.field.toLowerCase(Locale.ROOT);
                if (IN_BYTES.contains(field) || field.endsWith("_bytes") || field.endsWith("-bytes")) {
                    return BYTES;
                }
                return IN_SECONDS.contains(field) ? SECONDS : PLAIN;
        }
    }

    /** Of what a report's rows are ranked by. */
    static Unit ofRanking(ShownReport report) {
        Measure ranking = report.ranking();
        return ranking == null ? PLAIN : of(ranking);
    }

    /** Only numbers with a unit are rounded. */
    String write(BigDecimal number) {
        switch (this) {
            case BYTES:
                return Numbers.scaled(number, " B", " kB", " MB", " GB", " TB", " PB", " EB");
            case TIME:
                return Instant.ofEpochSecond(number.longValue()).toString();
            case SECONDS:
                return duration(number);
            case RATE:
                return Numbers.share(number.doubleValue());
            default:
                return (this == ESTIMATE ? "≈" : "") + Numbers.grouped(number.toPlainString());
        }
    }

    /** In few characters, for an axis. */
    String writeShort(BigDecimal number) {
        return this == PLAIN || this == ESTIMATE ? Numbers.scaled(number, "", "k", "M", "G", "T") : write(number);
    }

    private static String duration(BigDecimal seconds) {
        double size = Math.abs(seconds.doubleValue());
        if (size < 2 * MINUTE) {
            return size == 0 ? "0 ms" : Numbers.scaled(seconds.movePointRight(6), " µs", " ms", " s");
        }
        boolean inHours = size >= 2 * HOUR;
        BigDecimal larger = seconds.divide(BigDecimal.valueOf(inHours ? HOUR : MINUTE), MathContext.DECIMAL64);
        return Numbers.scaled(larger, inHours ? " h" : " min");
    }
}
