package logtally.reducer;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.core.query.Alarm;

/** An alarm that holds for some keys of a result. */
public final class RaisedAlarm {
    public final Alarm alarm;
    /** The worst keys, each as its value, period, group and key. Control characters are escaped. */
    public final List<String> worst = new ArrayList<>();

    public long keys;

    RaisedAlarm(Alarm alarm) {
        this.alarm = alarm;
    }

    /** As {@code count>100 holds for 2 keys}. */
    public String headline() {
        return Printable.of(alarm.toString()) + " holds" + (keys == 1 ? "" : " for " + keys + " keys");
    }

    @Override
    public String toString() {
        StringBuilder text =
                new StringBuilder(headline()).append(keys > worst.size() ? ", of which the worst are:" : ":");
        worst.forEach(key -> text.append(keys == 1 ? " " : "\n  ").append(key));
        return text.toString();
    }
}
