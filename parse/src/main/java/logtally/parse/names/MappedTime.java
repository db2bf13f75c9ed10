package logtally.parse.names;

import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** The time of a record that may have it in several fields: the first of them that holds one. */
final class MappedTime implements LineTime {
    private static final int LONGEST_CLOCK = "14:05:09.123456789 +01:00".length();

    private final Candidates candidates;
    private final OwnFields record;
    private final TimeRules rules;

    /** Each is made when it is first needed, since a log has few of the fields. */
    private final @Nullable LineTime[] readers;

    private @Nullable Source source;

    /** Of the reader that was asked last, or -1. */
    private int last = -1;

    MappedTime(Candidates candidates, OwnFields record, TimeRules rules) {
        this.candidates = candidates;
        this.record = record;
        this.rules = rules;
        readers = new LineTime[candidates.all.length];
    }

    static LineTime readerOf(Candidate candidate, OwnFields record, TimeRules rules) {
        return record.readTime(candidate.value, rules.forFormat(candidate.table.timeFormat, candidate.table.zone));
    }

    @Override
    public void begin(Source newSource) {
        source = newSource;
        for (LineTime reader : readers) {
            if (reader != null) {
                reader.begin(newSource);
            }
        }
    }

    @Override
    public long seconds() {
        int count = candidates.count();
        for (int index = 0; index < count; index++) {
            last = candidates.applying[index];
            long seconds = count == 1 || mayBeStamp(last) ? reader(last).seconds() : NO_TIME;
            if (seconds != NO_TIME) {
                return seconds;
            }
        }
        last = -1;
        return NO_TIME;
    }

    private boolean mayBeStamp(int candidate) {
        Span text = candidates.all[candidate].value.text();
        return text.length() > 1 && !isClock(text);
    }

    /** Whether the text is a time of day, such as {@code 14:05:09} or {@code 2:05:09.123 PM}. */
    static boolean isClock(Span text) {
        return text.length() > 2
                && text.length() <= LONGEST_CLOCK
                && (text.bytes[text.from + 1] == ':' || text.bytes[text.from + 2] == ':');
    }

    private LineTime reader(int candidate) {
        LineTime reader = readers[candidate];
        if (reader == null) {
            reader = readerOf(candidates.all[candidate], record, rules);
            readers[candidate] = reader;
            if (source != null) {
                reader.begin(source);
            }
        }
        return reader;
    }

    @Override
    public int nanos() {
        return last < 0 ? 0 : reader(last).nanos();
    }

    @Override
    public int offset() {
        return last < 0 ? NO_OFFSET : reader(last).offset();
    }

    @Override
    public @Nullable String dateInNumbers() {
        int candidate = last >= 0 ? last : likeliest();
        return candidate < 0 ? null : reader(candidate).dateInNumbers();
    }

    @Override
    public String fault() {
        int candidate = likeliest();
        return candidate < 0
                ? "no field with a usual name, such as time or timestamp; give --time-field"
                : reader(candidate).fault();
    }

    /** The candidate that was most likely meant to hold the time of a record which has none; -1 if none applies. */
    private int likeliest() {
        int count = candidates.count();
        for (int index = 0; index < count; index++) {
            if (mayBeStamp(candidates.applying[index])) {
                return candidates.applying[index];
            }
        }
        return count == 0 ? -1 : candidates.applying[0];
    }
}
