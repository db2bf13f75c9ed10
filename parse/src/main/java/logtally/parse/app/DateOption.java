package logtally.parse.app;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.Failure;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/** Turns what stands in the braces of {@code %d} into a spelling of {@link StampFinder}. */
final class DateOption {
    /** Log4j's and logback's names, by how they start, that the usual spellings do not cover. */
    private static final Map<String, String> NAMED = Map.of(
            "COMPACT", "yyyyMMddHHmmssSSS",
            "ISO8601_BASIC", "yyyyMMdd'T'HHmmss,SSS",
            "ISO8601_BASIC_PERIOD", "yyyyMMdd'T'HHmmss.SSS",
            "UNIX", StampFinder.EPOCH,
            "UNIX_MILLIS", StampFinder.EPOCH);

    private static final List<String> USUAL_NAMES =
            List.of("ISO8601", "DEFAULT", "DATE", "ABSOLUTE", "STRICT", "US_MONTH");

    private DateOption() {}

    /** {@code zone} is log4j's second option. Logback has it after a comma in the first. */
    static void add(String option, String zone, Template pattern) {
        String format =
                option.startsWith("${") && option.contains(":") ? option.replaceFirst("^[^:]*:-?(.*)}", "$1") : option;
        pattern.zone = zone.isEmpty() ? pattern.zone : zone;
        int comma = format.lastIndexOf(',');
        if (comma >= 0 && format.substring(comma + 1).strip().matches("(UTC|GMT)\\S*|CET|[A-Z][a-zA-Z]+/[A-Z]\\S+")) {
            pattern.zone = format.substring(comma + 1).strip();
            format = format.substring(0, comma);
        }
        format = format.replace("\"", "").strip();
        Variable last = pattern.last();
        if (last != null
                && last.shape == ValueShape.LOGGED_TIME
                && (!last.option.contains("ss") || format.startsWith("S"))) {
            // %d{yyyy-MM-dd} %d{HH:mm:ss} is one stamp.
            String between = pattern.tail().matches("[ .,:_-]*") ? pattern.tail() : "'" + pattern.tail() + "'";
            last.option += between + format.replace("ABSOLUTE", "HH:mm:ss,SSS");
            pattern.withTail("");
        } else {
            Variable stamp = new Variable(LoggerTemplates.TIME, ValueShape.LOGGED_TIME);
            stamp.option = format;
            pattern.variable(stamp);
        }
    }

    /** The zone in which the template writes its stamps, or null if it does not say. */
    static @Nullable ZoneId zoneOf(Template template) {
        try {
            return template.zone.isEmpty() ? null : ZoneId.of(template.zone, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new Failure(2, "there is no zone '" + template.zone + "'; leave it out, and give --input-tz", e);
        }
    }

    static StampFinder finderOf(String option) {
        try {
            return new StampFinder(spellingOf(option));
        } catch (Failure unreadable) {
            Failure refusal = Template.refusal("cannot read times written as '" + option
                    + "', which must name the day and, with hh, AM or PM; write %X in place of this %d");
            refusal.addSuppressed(unreadable);
            throw refusal;
        }
    }

    static String spellingOf(String option) {
        if (option.isEmpty() || NAMED.containsKey(option)) {
            return NAMED.getOrDefault(option, StampFinder.USUAL);
        }
        for (String name : USUAL_NAMES) {
            if (option.toUpperCase(Locale.ROOT).startsWith(name)) {
                return StampFinder.USUAL;
            }
        }
        // The year of the week is a common slip, and a line belongs to the day that is written in it.
        String letters = option.replace('Y', 'y');
        return isIsoOrClock(letters) ? StampFinder.USUAL : letters.replace("nnn", "SSS");
    }

    /** The usual spellings know that a quoted Z is UTC, and that a clock alone has no date. */
    private static boolean isIsoOrClock(String letters) {
        return (letters.startsWith("yyyy-MM-dd") || letters.startsWith("HH:"))
                && letters.matches("(yyyy-MM-dd( |'T'))?HH:mm:ss([.,:][Sn]+)?( ?(X+|Z+|x+|z)|'Z')?");
    }
}
