package logtally.parse.json;

import java.util.List;
import java.util.function.Function;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.time.NamedTime;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** The time of a JSON line with no {@code --time-field}: under one of the usual names, else where its shape has it. */
final class JsonTime implements LineTime {
    private final Parsing parsing;
    private final String details;
    private final LineTime usual;
    /** Come before the usual names, which would take these times to be on the {@code --tz} clock already. */
    private final ShapeTime[] inUtc;

    private final ShapeTime[] others;

    private @Nullable Source source;
    /** The shape's reader that gave the last time, if one did. */
    private @Nullable LineTime last;

    JsonTime(Parsing parsing, Function<String, Field> fieldByName, JsonParser parser, String details) {
        this.parsing = parsing;
        this.details = details;
        usual = new NamedTime(parsing, name -> fieldByName.apply(name).withoutStandIns(), details);
        boolean converts = parsing.zone != null && !parsing.aliases.containsKey("time");
        inUtc = timesOf(converts ? KnownShapes.standIns(ShapeTable.TIME_IN_UTC, parser) : List.of(), Times.Style.UTC);
        others = timesOf(KnownShapes.standIns(ShapeTable.OWN_TIME, parser), Times.Style.LOCAL);
    }

    private static ShapeTime[] timesOf(List<StandIn> places, Times.Style style) {
        ShapeTime[] times = new ShapeTime[places.size()];
        for (int index = 0; index < times.length; index++) {
            times[index] = new ShapeTime(places.get(index), style);
        }
        return times;
    }

    @Override
    public void begin(Source newSource) {
        source = newSource;
        usual.begin(newSource);
    }

    @Override
    public long seconds() {
        long seconds = firstOf(inUtc);
        if (seconds == NO_TIME) {
            last = null;
            seconds = usual.seconds();
        }
        return seconds != NO_TIME ? seconds : firstOf(others);
    }

    private long firstOf(ShapeTime[] times) {
        for (ShapeTime time : times) {
            long seconds = time.place.applies() ? readerOf(time).seconds() : NO_TIME;
            if (seconds != NO_TIME) {
                last = time.reader;
                return seconds;
            }
        }
        return NO_TIME;
    }

    /** Made when first needed, since a log has few of the places. */
    @SuppressWarnings("ReferenceEquality")
    private LineTime readerOf(ShapeTime time) {
        if (time.reader == null) {
            time.reader = Times.of(parsing, time.place.field, time.style, details);
        }
        if (source != null && time.begun != source) {
            time.begun = source;
            time.reader.begin(source);
        }
        return time.reader;
    }

    @Override
    public int offset() {
        return (last == null ? usual : last).offset();
    }

    @Override
    public String fault() {
        for (ShapeTime time : others) {
            if (time.place.applies()) {
                return readerOf(time).fault();
            }
        }
        return usual.fault();
    }

    private static final class ShapeTime {
        final StandIn place;
        final Times.Style style;

        @Nullable
        LineTime reader;

        @Nullable
        Source begun;

        ShapeTime(StandIn place, Times.Style style) {
            this.place = place;
            this.style = style;
        }
    }
}
