package logtally.parse.time;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import logtally.core.query.Period;

/**
 * What a zone's abbreviation, such as {@code CET}, means. The JDK's own list will not do: it picks one zone for
 * {@code CST}, and it has words of ordinary messages, such as {@code GET}.
 */
final class ZoneNames {
    /** The tz database's abbreviations that have one meaning, each row after its offset. */
    private static final List<String> BY_OFFSET = List.of(
            "-10 HST",
            "-09 AKST HDT",
            "-08 AKDT",
            "-07 MST PDT",
            "-06 MDT",
            "-05 EST",
            "-04 EDT",
            "-0330 NST",
            "-03 ADT",
            "-0230 NDT",
            "+00 UTC GMT WET",
            "+01 CET MET WAT WEST",
            "+02 CAT CEST EET MEST SAST",
            "+03 EAT EEST IDT MSK",
            "+05 PKT",
            "+07 WIB",
            "+08 AWST HKT WITA",
            "+09 JST KST WIT",
            "+0930 ACST",
            "+10 AEST",
            "+1030 ACDT",
            "+11 AEDT",
            "+12 NZST",
            "+13 NZDT");

    /** These have different offsets in different countries. */
    private static final Set<String> AMBIGUOUS = Set.of("AMT", "AST", "BST", "CDT", "CST", "GST", "IST", "PST", "SST");

    private static final Map<String, Integer> OFFSETS = new HashMap<>();
    static final Set<String> ALL = new HashSet<>(AMBIGUOUS);

    /** Summer time lasts longer than this, so such steps through a year cannot miss it. */
    private static final Duration QUARTER = Duration.ofDays(91);

    static {
        for (String row : BY_OFFSET) {
            String[] words = row.split(" ", -1);
            for (int index = 1; index < words.length; index++) {
                OFFSETS.put(words[index], ZoneOffset.of(words[0]).getTotalSeconds());
            }
        }
        ALL.addAll(OFFSETS.keySet());
    }

    private final ZoneId zone;
    private final String standardName;
    private final String summerName;

    /** For logs of this zone. Loads the JDK's locale data, so it should wait for the first abbreviation. */
    ZoneNames(ZoneId zone) {
        this.zone = zone;
        standardName = TimeZone.getTimeZone(zone).getDisplayName(false, TimeZone.SHORT, Locale.US);
        summerName = TimeZone.getTimeZone(zone).getDisplayName(true, TimeZone.SHORT, Locale.US);
    }

    /** Of a name that has one meaning everywhere; otherwise {@link Stamp#UNKNOWN_OFFSET}. */
    static int fixedOffsetOf(String name) {
        return OFFSETS.getOrDefault(name, Stamp.UNKNOWN_OFFSET);
    }

    static boolean isAmbiguous(String name) {
        return AMBIGUOUS.contains(name);
    }

    /** Seconds east of UTC, or {@link Stamp#UNKNOWN_OFFSET}. What the name means in the zone comes first. */
    int offsetOf(String name, long written) {
        // By the day and not the second, since StampCache gives all stamps of a day one offset.
        long noon = written - Math.floorMod(written, Period.SECONDS_PER_DAY) + Period.SECONDS_PER_DAY / 2;
        Instant day = Instant.ofEpochSecond(noon);
        ZoneRules rules = zone.getRules();
        // The JDK also says GMT for a zone that it has no name for.
        if (!name.equals("GMT") && name.equals(standardName)) {
            return rules.getStandardOffset(day).getTotalSeconds();
        }
        // There is a summer name even for zones without summer time, such as CDT for China.
        if (name.equals(summerName)) {
            for (int quarters : new int[] {0, -1, 1, -2}) {
                Instant near = day.plus(QUARTER.multipliedBy(quarters));
                if (rules.isDaylightSavings(near)) {
                    return rules.getOffset(near).getTotalSeconds();
                }
            }
        }
        return fixedOffsetOf(name);
    }
}
