package logtally.mapper.derived;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;

/** What {@code --time-field dir.NAME} reads: the value of an input's partition, spelled as a stamp. */
public final class PartitionStamp extends Field {
    /** As 2025031014, which would pass for seconds since 1970, and 2025-03-10-14. */
    private static final String HOURLY = "(20\\d\\d)-?(0[1-9]|1[0-2])-?([0-2]\\d|3[01])[-T_]?([01]\\d|2[0-3])";

    private final PathPart directory;
    private final Field inData;
    private final boolean hasOwnFormat;

    /** {@code inData} is the record's own field of that name, which serves outside such a directory. */
    public PartitionStamp(String name, Field inData, Parsing parsing) {
        directory = PathPart.directory(name.substring(name.indexOf('.') + 1));
        this.inData = inData;
        hasOwnFormat = parsing.timeFormat != null;
    }

    /** Leaves out the inputs whose partition, being their time, is outside the query's span. */
    public static List<Source> withinSpan(List<Source> sources, Query query) {
        String name = query.parsing.timeField;
        if (name == null || !DerivedFields.isDirectory(name)) {
            return sources;
        }
        PartitionStamp stamp = new PartitionStamp(name, new Field(), query.parsing);
        LineTime time = Times.of(TimeRules.of(query.parsing), stamp);
        boolean hasInstants = query.sinceOffset != Query.NO_OFFSET || query.untilOffset != Query.NO_OFFSET;
        long slack = hasInstants ? 2L * Period.SECONDS_PER_DAY : 0;
        List<Source> kept = new ArrayList<>();
        for (Source source : sources) {
            stamp.begin(source);
            time.begin(source);
            long at = time.seconds();
            if (at == LineTime.NO_TIME || (at + slack >= query.firstSecond() && at - slack <= query.until)) {
                kept.add(source);
            }
        }
        return kept;
    }

    /** Says which input the next lines are from. */
    public void begin(Source source) {
        directory.begin(source);
        Span written = directory.text();
        value.set(written.isNone() ? written : Span.of(spelledOut(written.toString())));
    }

    private String spelledOut(String written) {
        Matcher hourly = Pattern.compile(HOURLY).matcher(written);
        return !hasOwnFormat && hourly.matches() ? hourly.replaceAll("$1-$2-$3 $4:00") : written;
    }

    @Override
    public Span text() {
        return value.isNone() ? inData.text() : value;
    }
}
