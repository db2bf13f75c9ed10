package logtally.parse.envelope;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * The time of a record in envelopes. That of an envelope whose {@code time} comes first wins, as syslog's and Docker's
 * do; then the inner record's; then that of the other envelopes, from the innermost out.
 */
final class EnvelopedTime implements LineTime {
    private static final long DAY = TimeUnit.DAYS.toSeconds(1);

    private final EnvelopedScanner scanner;
    private final @Nullable LineTime[] ofEnvelopes;
    private final LineTime[] ofInners;
    private final boolean[] yearless;
    /** The envelope whose time wins, or the number of envelopes. */
    private final int winner;
    /** The field that the user chose, which nothing may stand in for. */
    private final @Nullable LineTime chosen;

    private @Nullable LineTime lastRead;
    private @Nullable Source source;
    /** The day that the yearless stamps were last told of. */
    private long today = NO_TIME;

    EnvelopedTime(EnvelopedScanner scanner, EnvelopedFormat format, Parsing parsing, Function<String, Field> byName) {
        this.scanner = scanner;
        Envelope[] layers = scanner.envelopes.layers;
        ofEnvelopes = new LineTime[layers.length];
        int first = layers.length;
        for (int layer = layers.length - 1; layer >= 0; layer--) {
            ofEnvelopes[layer] = layers[layer].time();
            first = ofEnvelopes[layer] != null && layers[layer].comesFirst("time") ? layer : first;
        }
        winner = first;
        ofInners = new LineTime[scanner.inners.length];
        yearless = new boolean[ofInners.length];
        for (int inner = 0; inner < ofInners.length; inner++) {
            ofInners[inner] = scanner.inners[inner].time(fieldsOf(scanner.inners[inner]));
            yearless[inner] = format.inners.get(inner).yearless;
        }
        String name = parsing.timeField != null ? parsing.timeField : "time";
        chosen = parsing.timeField != null || parsing.aliases.containsKey(name)
                ? Times.of(parsing, byName.apply(name), Times.Style.LOCAL, "")
                : null;
    }

    /** A scanner's own fields, for reading its own time. */
    static Function<String, Field> fieldsOf(LineScanner own) {
        return name -> Objects.requireNonNullElseGet(own.field(name), Field::new);
    }

    @Override
    public void begin(Source newSource) {
        source = newSource;
        today = NO_TIME;
        begin(chosen, newSource);
        for (LineTime time : ofEnvelopes) {
            begin(time, newSource);
        }
        for (LineTime time : ofInners) {
            begin(time, newSource);
        }
    }

    private static void begin(@Nullable LineTime time, Source newSource) {
        if (time != null) {
            time.begin(newSource);
        }
    }

    @Override
    public long seconds() {
        if (chosen != null) {
            return read(chosen);
        }
        long seconds = winner < scanner.envelopes.depth ? read(ofEnvelopes[winner]) : NO_TIME;
        if (seconds == NO_TIME && scanner.inner >= 0) {
            if (yearless[scanner.inner]) {
                tellYear(ofEnvelope());
            }
            seconds = read(ofInners[scanner.inner]);
        }
        return seconds != NO_TIME ? seconds : ofEnvelope();
    }

    private long ofEnvelope() {
        long seconds = NO_TIME;
        for (int layer = scanner.envelopes.depth - 1; layer >= 0 && seconds == NO_TIME; layer--) {
            seconds = read(ofEnvelopes[layer]);
        }
        return seconds;
    }

    private long read(@Nullable LineTime time) {
        if (lastRead != time) { // Skips the collector's write barrier, line after line.
            lastRead = time;
        }
        return time == null ? NO_TIME : time.seconds();
    }

    @Override
    public int offset() {
        return lastRead == null ? NO_OFFSET : lastRead.offset();
    }

    /** A stamp with no year takes it from the age of its file. The envelope's time is a better witness. */
    private void tellYear(long seconds) {
        if (seconds != NO_TIME && seconds / DAY != today && source != null) {
            today = seconds / DAY;
            Source asOfThen = asOf(source, (today + 1) * DAY);
            for (LineTime time : ofInners) {
                time.begin(asOfThen);
            }
        }
    }

    /** The source, as if it had last been written at that time. */
    static Source asOf(Source source, long seconds) {
        return new Source(source.name, source.location, Math.max(0, source.size), TimeUnit.SECONDS.toMillis(seconds));
    }

    @Override
    public String fault() {
        if (chosen != null) {
            return chosen.fault();
        }
        for (int layer = 0; layer < scanner.envelopes.depth; layer++) {
            LineTime time = ofEnvelopes[layer];
            if (time != null) {
                return time.fault();
            }
        }
        return scanner.inner >= 0 ? ofInners[scanner.inner].fault() : "has no time";
    }
}
