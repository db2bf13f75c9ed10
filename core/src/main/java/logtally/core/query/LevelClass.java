package logtally.core.query;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A record's severity, whichever word, letter or number its program has for that. In rising order. */
public enum LevelClass {
    TRACE("trace trac trc t v verbose vrb finer finest silly"),
    DEBUG("debug debu dbug dbg d fine ."),
    INFO("info inf i information informational notice note n log config system success *"),
    WARN("warn warning wrn w #"),
    ERROR("error erro eror err e severe"),
    FATAL("fatal fata ftl f critical crit c alert a emerg emergency x panic pani dpanic");

    /** By syslog's severity. */
    private static final LevelClass[] SYSLOG = {FATAL, FATAL, FATAL, ERROR, WARN, INFO, INFO, DEBUG};

    /** By the tens of pino's and bunyan's numbers, from 10. */
    private static final LevelClass[] PINO = {TRACE, DEBUG, INFO, WARN, ERROR, FATAL};

    /** By the hundreds of Monolog's numbers, from 100. */
    private static final LevelClass[] MONOLOG = {DEBUG, INFO, WARN, ERROR, FATAL, FATAL};

    private static final int MOST_DIGITS = 3;

    private final String spellings;

    LevelClass(String spellings) {
        this.spellings = " " + spellings + " ";
    }

    /** Null for a level that is no severity, such as PostgreSQL's {@code DETAIL}. */
    public static @Nullable LevelClass of(String level) {
        String word = level.strip().toLowerCase(Locale.ROOT);
        if (Query.isNumber(word)) {
            return word.length() > MOST_DIGITS ? null : ofNumber(Integer.parseInt(word));
        }
        // A grade, as in Apache's trace3, MongoDB's D2 and OpenTelemetry's INFO4, stays in its class.
        boolean graded = word.length() > 1 && Character.isDigit(word.charAt(word.length() - 1));
        String spaced = " " + (graded ? word.substring(0, word.length() - 1) : word) + " ";
        for (LevelClass each : values()) {
            if (each.spellings.contains(spaced) && !word.contains(" ")) {
                return each;
            }
        }
        return null;
    }

    private static @Nullable LevelClass ofNumber(int number) {
        if (number < 10) {
            return number < SYSLOG.length ? SYSLOG[number] : null;
        }
        LevelClass[] scale = number < 100 ? PINO : MONOLOG;
        int step = number / (number < 100 ? 10 : 100);
        return step <= scale.length ? scale[step - 1] : null;
    }

    /** As the field {@code level_class} spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
