package logtally.parse.app;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Gives the parts of an application's record by name, and the classes of its stack trace. */
final class AppScanner extends TextScanner {
    private final Details layout;
    private final Readers readers;
    private final Parts parts;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private int reader;

    AppScanner(Parsing parsing, Details layout) {
        this(parsing, layout, new Readers(layout));
    }

    AppScanner(Parsing parsing, Details layout, Readers readers) {
        super(parsing, layout.dateOrder);
        this.layout = layout;
        this.readers = readers;
        parts = readers.parts;
        for (int part = 0; part < parts.names.size(); part++) {
            if (!layout.pattern.isEmpty() || (part != Parts.LOGGER && part != Parts.THREAD)) {
                fields.put(parts.names.get(part), parts.field(part));
            }
        }
        fields.putIfAbsent("exception", StackTrace.exception(parts.whole, /* opensWithLogLine= */ true));
        fields.putIfAbsent("root_cause", StackTrace.rootCause(parts.whole, /* opensWithLogLine= */ true));
        ownStyle(); // Refuses a zone that cannot be followed.
    }

    @Override
    protected List<String> names() {
        return new ArrayList<>(fields.keySet());
    }

    @Override
    public @Nullable Field field(String name) {
        return fields.get(name);
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        reader = readers.read(bytes, from, to);
        return reader != Readers.NONE;
    }

    @Override
    public String fault() {
        return "expected " + (layout.pasted ? "a line that fits the pattern" : "a line that starts with a time")
                + ", found " + Values.found(parts.record.bytes, parts.record.from, parts.lineEnd());
    }

    @Override
    public LineTime time(Function<String, Field> fieldByName) {
        Field named = fieldByName.apply(timeName());
        boolean isOwn = named == fields.get(Parts.TIME_NAME);
        return isOwn ? new RecordTime(named) : Times.of(parsing, named, Times.Style.LOCAL, details);
    }

    private Times.Style ownStyle() {
        String zone = readers.pattern.zone;
        if (List.of("UTC", "GMT", "GMT+0", "Etc/UTC", "Z").contains(zone)) {
            return Times.Style.UTC;
        }
        if (!zone.isEmpty() && parsing.zone != null && !parsing.zone.getId().equals(zone) && !writesOffset()) {
            throw LinePattern.refusal("the pattern writes its times in " + zone
                    + " with no offset; give --tz that zone, or leave --tz out");
        }
        return Times.Style.LOCAL;
    }

    private boolean writesOffset() {
        int time = readers.pattern.indexOf(Parts.TIME_NAME);
        return readers.pattern.steps.get(time).option.matches(".*([XZxz]|OFFSET.*)");
    }

    /** Each way to start a record has its own spelling of the time. */
    private final class RecordTime implements LineTime {
        private final Span firstLine = new Span();
        private final LineTime anywhere = Times.inLine(parsing, firstLine, details);
        private final LineTime[] byReader = new LineTime[readers.all.length];
        private final boolean[] searches = new boolean[readers.all.length];

        RecordTime(Field stamp) {
            for (int index = 0; index < byReader.length; index++) {
                StampFinder stamps = readers.all[index].stamps();
                boolean isOwn = index < readers.own;
                searches[index] = stamps == null || (parsing.timeFormat != null && !(isOwn && usesTimeFormat()));
                byReader[index] = stamps == null || searches[index]
                        ? anywhere
                        : stamps.time(parsing, stamp, isOwn ? ownStyle() : Times.Style.LOCAL, details);
            }
        }

        private boolean usesTimeFormat() {
            return layout.timeFormat.equals(readers.pattern.spelling());
        }

        @Override
        public void begin(Source source) {
            for (LineTime time : byReader) {
                time.begin(source);
            }
        }

        @Override
        public long seconds() {
            if (searches[reader]) {
                firstLine.set(parts.record.bytes, parts.record.from, parts.lineEnd());
            }
            return byReader[reader].seconds();
        }

        @Override
        public int offset() {
            return byReader[reader].offset();
        }

        @Override
        public String fault() {
            return byReader[reader].fault();
        }
    }
}
