package logtally.nightly.follow;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when it is told to. */
final class SetClock extends Clock {
    private final AtomicLong millis;

    SetClock(Instant start) {
        millis = new AtomicLong(start.toEpochMilli());
    }

    void advance(long seconds) {
        millis.addAndGet(1000 * seconds);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis.get());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
