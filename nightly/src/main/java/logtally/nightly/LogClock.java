package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.shuffle.ClockPeriod;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.Outcome;
import logtally.job.Planner;
import logtally.nightly.feed.Portion;
import org.jspecify.annotations.Nullable;

/** Finds the UTC offset that the logs are written in. Without {@code tz}, that decides when a day has ended. */
final class LogClock {
    private static final long SAMPLE_BYTES = 64 << 10;
    /** No zone is further east. */
    private static final long MOST_HOURS_AHEAD = 14;

    private LogClock() {}

    /**
     * The offset in the timestamps of the newest portion that was read. If none was, the offset that the last run
     * found.
     */
    static ZoneOffset offset(NightlyPlan plan, List<Portion> read) throws IOException {
        Parsing parsing = plan.hours().definition.query().parsing;
        ZoneId given = parsing.zone != null ? parsing.zone : parsing.inputZone;
        ClockPeriod hour = parsing.zone != null || read.isEmpty()
                ? null
                : lastHourOf(
                        Collections.max(read, Comparator.comparingLong(portion -> portion.file.source.modifiedMillis)),
                        plan);
        if (hour == null) {
            OffsetDateTime last = plan.manifest.asOf;
            return given != null
                    ? given.getRules().getOffset(plan.now)
                    : last != null ? last.getOffset() : ZoneOffset.UTC;
        }
        // Timestamps with no offset are read as UTC. If that puts them in the future, their zone is at least that far
        // east.
        long hoursAhead = -Math.floorDiv(plan.now.getEpochSecond() - hour.start, Period.SECONDS_PER_HOUR);
        return hour.offset == 0 && hoursAhead > 0 && hoursAhead <= MOST_HOURS_AHEAD
                ? ZoneOffset.ofHours((int) hoursAhead)
                : ZoneOffset.ofTotalSeconds(hour.offset);
    }

    private static @Nullable ClockPeriod lastHourOf(Portion portion, NightlyPlan plan) throws IOException {
        Query.Builder byHour = plan.config.queriesOf(List.of(plan.hours())).all.get(0).toBuilder();
        byHour.fields.clear();
        byHour.period = requireNonNull(Period.parse("hour"));
        Planner planner = new Planner(List.of(byHour.build()), plan.reading);
        Source source = portion.source();
        long from = source.isSplittable()
                ? Math.max(portion.from, portion.to - SAMPLE_BYTES)
                : source.plain ? portion.from : 0;
        ClockPeriod last = null;
        try {
            Slice slice = new Slice(
                    0,
                    planner.sniff(source, plan.reader(plan.reading)),
                    from,
                    Math.min(portion.to, from + SAMPLE_BYTES));
            try (Outcome outcome = plan.countSample(List.of(byHour.build()), slice)) {
                for (ShuffleLine line = new ShuffleLine(); outcome.lines.nextInto(line); ) {
                    last = ClockPeriod.read(line.bytes, line.periodEnd + 1);
                }
            }
        } catch (Failure rotatedSince) {
            return null;
        }
        return last;
    }
}
