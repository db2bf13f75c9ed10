package logtally.parse.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.parse.access.ClassicFormat;
import logtally.parse.access.ConfigText;
import logtally.parse.access.ProxyFormats;
import logtally.parse.app.AppFormats;
import logtally.parse.csv.CsvFormat;
import logtally.parse.envelope.EnvelopedFormat;
import logtally.parse.hive.HiveFormats;
import logtally.parse.json.JsonFormat;
import logtally.parse.line.ContinuedLines;
import logtally.parse.line.TextFormat;
import logtally.parse.logfmt.LogfmtScanner;
import logtally.parse.logfmt.LtsvFormat;
import logtally.parse.regex.RegexScanner;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.LogFormat;
import logtally.parse.spi.RecordJoiner;
import logtally.parse.spi.RecordStart;
import logtally.parse.split.NumberedFormat;
import logtally.parse.syslog.SyslogScanner;
import logtally.parse.w3c.W3cFormat;
import org.jspecify.annotations.Nullable;

/** The table of log formats. */
public final class LogFormats {
    private static final String TEMPLATE = "template";

    private LogFormats() {}

    /** Apart, so that a question by numbered fields loads no format. */
    private static final class Table {
        static final LogFormat LAST_RESORT = AppFormats.lastResorts().get(0);
        /** In order of detection, most specific first. */
        static final List<LogFormat> ALL = table();
    }

    private static List<LogFormat> table() {
        List<LogFormat> formats = new ArrayList<>();
        // Those that announce themselves.
        formats.add(new JsonFormat());
        formats.add(new W3cFormat());

        // Those with a fixed shape.
        formats.addAll(ProxyFormats.all());
        formats.add(new LtsvFormat());
        formats.add(TextFormat.of("syslog", /* spelledOut= */ false, SyslogScanner::new));
        formats.add(ClassicFormat.vcombined());
        formats.add(ClassicFormat.prefixed());
        formats.add(ClassicFormat.combined());
        formats.add(ClassicFormat.common());
        formats.add(ClassicFormat.vcommon());

        formats.addAll(AppFormats.layouts());
        // Those that much text happens to fit.
        formats.add(TextFormat.of("logfmt", /* spelledOut= */ false, LogfmtScanner::new));
        formats.add(CsvFormat.tsv());
        formats.add(CsvFormat.csv());

        formats.addAll(AppFormats.lastResorts());
        // Those that are never detected.
        formats.addAll(HiveFormats.all());
        formats.add(TextFormat.of(TEMPLATE, /* spelledOut= */ true, ConfigText::scanner));
        formats.add(TextFormat.of(RegexScanner.FORMAT, /* spelledOut= */ true, RegexScanner::new));
        return List.copyOf(formats);
    }

    public static List<LogFormat> all() {
        return Table.ALL;
    }

    static LogFormat lastResort() {
        return Table.LAST_RESORT;
    }

    /** Such a format reads whole files, and cannot lie inside an envelope. */
    static boolean needsHeader(LogFormat format) {
        return format instanceof CsvFormat || format instanceof W3cFormat;
    }

    /** What joins the lines of a dialect's records; null if each line is one, or the dialect is of no format here. */
    public static @Nullable RecordJoiner joinerOf(String dialectId) {
        String name = Dialect.formatOf(dialectId);
        String details = Dialect.detailsOf(dialectId);
        if (name.equals(NumberedFormat.NAME)) {
            return null;
        }
        if (EnvelopedFormat.isNamed(name)) {
            return EnvelopedFormat.of(details, LogFormats::named).joiner();
        }
        LogFormat format = find(name);
        RecordStart start = format == null ? null : format.recordStart(details);
        return start == null ? null : new ContinuedLines(start);
    }

    /** Of the joiners of a file's dialects, the one that joins the most. */
    public static @Nullable RecordJoiner joinerOfAll(List<String> dialectIds) {
        RecordJoiner joiner = null;
        for (String id : dialectIds) {
            RecordJoiner other = joiner == null || joiner.joinsOnlyParts() ? joinerOf(id) : null;
            joiner = other != null ? other : joiner;
        }
        return joiner;
    }

    /** The format that a {@link Dialect} names. */
    public static LogFormat named(String name) {
        LogFormat format = EnvelopedFormat.isNamed(name) ? new InEnvelopes(name) : find(name);
        if (format == null) {
            throw Failure.usage("unknown --log-format '" + Printable.of(name) + "'; use " + choices());
        }
        return format;
    }

    static @Nullable LogFormat find(String name) {
        for (LogFormat format : all()) {
            if (format.name().equals(name)) {
                return format;
            }
        }
        return null;
    }

    /** The format that a value of {@code --log-format} asks for. */
    public static LogFormat chosenBy(String option) {
        if (option.startsWith(RegexScanner.FORMAT + ":")) {
            return named(RegexScanner.FORMAT);
        }
        String pasted = AppFormats.formatOfPasted(option);
        pasted = pasted != null ? pasted : ProxyFormats.formatOfPasted(option);
        if (pasted != null) {
            return named(pasted);
        }
        if (option.indexOf('$') >= 0 || option.indexOf('%') >= 0) {
            return named(TEMPLATE);
        }
        String name = option.strip().toLowerCase(Locale.ROOT);
        if (EnvelopedFormat.isNamed(name)) {
            throw Failure.usage("--log-format takes the format alone; the envelopes around it are detected");
        }
        if (named(name).isSpelledOut()) {
            throw Failure.usage("--log-format " + name + " needs its text; use " + choices());
        }
        return named(name);
    }

    /** What {@code --log-format} takes, for a message. */
    public static String choices() {
        Set<String> names = new TreeSet<>();
        for (LogFormat format : all()) {
            if (!format.isSpelledOut()) {
                names.add(format.name());
            }
        }
        return String.join(", ", names) + ", regex:RE, or the format string from the server's or the logger's config";
    }
}
