package logtally.parse.syslog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.bytes.Span;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.ColourCodes;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** RFC 3164, RFC 5424 and the files of syslog daemons. Gives the parts of a {@link SyslogLine} by name. */
public final class SyslogScanner extends FormatScanner {
    /** The field that says how many messages a line stands for. */
    public static final String REPEATS = "repeats";

    private static final Span ONE = Span.of("1");
    /** How rsyslog writes ESC. */
    private static final String ESCAPE_IN_OCTAL = "#033";

    private static final int SEVERITY_BITS = 3;
    private static final String SEVERITIES = "emerg alert crit err warning notice info debug";
    private static final String FACILITIES = "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp"
            + " audit alert clock local0 local1 local2 local3 local4 local5 local6 local7";
    /** In an application's log, one of these stands where syslog has the host. */
    private static final List<String> LEVELS = List.of(
            "trace", "debug", "info", "notice", "warn", "warning", "error", "fatal", "critical", "stdout", "stderr");

    private final SyslogLine line = new SyslogLine();
    private final Map<String, Field> fields = new LinkedHashMap<>();

    public SyslogScanner(LogFormat format) {
        super(format);
        for (SyslogLine.Part part : SyslogLine.Part.values()) {
            if (part != SyslogLine.Part.REPEATS) {
                fields.put(part.name().toLowerCase(Locale.ROOT), new PartField(part));
            }
        }
        fields.put("facility", new PriorityName(FACILITIES, SEVERITY_BITS));
        fields.put("severity", new PriorityName(SEVERITIES, 0));
        fields.put(REPEATS, new PartField(SyslogLine.Part.REPEATS));
    }

    @Override
    public List<String> ownNames() {
        return new ArrayList<>(fields.keySet());
    }

    /** Only some lines have a host and a priority. */
    @Override
    public boolean hasFixedNames() {
        return false;
    }

    @Override
    public @Nullable Field ownField(String name) {
        int index = Values.indexNumbered(name);
        return fields.get(index >= 0 && index < fields.size() ? ownNames().get(index) : name);
    }

    @Override
    public boolean isTypical(byte[] bytes, int from, int to) {
        if (!scan(bytes, from, to) || timeRunsIntoCells()) {
            return false;
        }
        if (line.holdsEvent()) {
            return true;
        }
        // Heroku writes no host, but its "router[web.1]:" shows the format as well.
        boolean onlyTag = line.get(SyslogLine.Part.HOST, new Span()).isNone()
                && !line.get(SyslogLine.Part.PID, new Span()).isNone();
        SyslogLine.Part origin = onlyTag ? SyslogLine.Part.PROGRAM : SyslogLine.Part.HOST;
        String host = line.get(origin, new Span()).toString().toLowerCase(Locale.ROOT);
        boolean namesHost =
                (Values.isLetter(host.charAt(0)) || Values.isDigit(host.charAt(0))) && !LEVELS.contains(host);
        return line.priority() >= 0
                || (namesHost && !line.get(SyslogLine.Part.PROGRAM, new Span()).isNone());
    }

    /** As it does in a table's row that starts with a time. A comma before a digit may start a second's fraction. */
    private boolean timeRunsIntoCells() {
        String time = line.get(SyslogLine.Part.TIME, new Span()).toString();
        int comma = time.indexOf(',');
        boolean fraction = comma > 0 && comma + 1 < time.length() && Values.isDigit(time.charAt(comma + 1));
        return Values.holdsCellSeparator(
                Span.of(fraction ? time.substring(0, comma) + time.substring(comma + 1) : time));
    }

    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        layout++;
        return line.read(bytes, from, to);
    }

    @Override
    public String fault() {
        return line.fault();
    }

    private final class PartField extends Field {
        private final SyslogLine.Part part;
        private final ColourCodes colours = new ColourCodes(ESCAPE_IN_OCTAL);

        PartField(SyslogLine.Part part) {
            this.part = part;
        }

        /** Where a line has no host, as Heroku's do not, that of the record inside is meant. */
        @Override
        public boolean isHeld() {
            return isAlwaysHeld() || !text().isNone();
        }

        @Override
        public boolean isAlwaysHeld() {
            return part != SyslogLine.Part.HOST;
        }

        @Override
        public Span text() {
            Span text = line.get(part, value);
            if (part == SyslogLine.Part.REPEATS && text.isNone()) {
                return ONE;
            }
            return part == SyslogLine.Part.MESSAGE ? colours.remove(text) : text;
        }
    }

    private final class PriorityName extends Field {
        private final List<Span> names = new ArrayList<>();
        private final int shift;

        PriorityName(String spacedNames, int shift) {
            this.shift = shift;
            for (String name : spacedNames.split(" ", -1)) {
                names.add(Span.of(name));
            }
        }

        @Override
        public boolean isHeld() {
            return line.priority() >= 0;
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        @Override
        public Span text() {
            int priority = line.priority();
            return priority < 0 ? value.setNone() : value.set(names.get((priority >> shift) % names.size()));
        }
    }
}
