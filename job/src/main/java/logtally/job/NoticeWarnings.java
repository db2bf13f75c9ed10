package logtally.job;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Printable;
import logtally.core.account.Notices;
import logtally.core.account.Notices.Kind;
import logtally.core.query.Condition;
import logtally.core.query.Query;

/** Puts into words what a query's {@link Notices} show: signs that it did not ask what its author meant. */
public final class NoticeWarnings {
    /** A log's first line is seldom at the very start of the span that it covers. */
    private static final int LATE_START_PERCENT = 10;

    private static final int MOST_OF_A_KIND = 3;

    private NoticeWarnings() {}

    public static List<String> ofConditions(Query query, Notices notices) {
        Set<String> warnings = new LinkedHashSet<>();
        for (Condition condition : query.conditions()) {
            String subject = condition.toString();
            String quoted = "'" + Printable.of(subject) + "'";
            long texts = notices.lines(Kind.TEXT, subject);
            if (texts > 0) {
                warnings.add(quoted + " compares numbers, but " + lines(texts) + " had text there, such as '"
                        + notices.example(subject) + "'");
            }
            if (notices.lines(Kind.TRIED, subject) > 0 && notices.lines(Kind.EQUAL, subject) == 0) {
                warnings.add(quoted + " compares text, and no line had that text; did you mean '"
                        + Printable.of(requireNonNull(condition.probablyMeant())) + "'?");
            }
        }
        return List.copyOf(warnings);
    }

    public static List<String> ofIncompleteInputs(Notices notices) {
        List<String> warnings = notices.subjects(Kind.INCOMPLETE);
        return warnings.subList(0, Math.min(warnings.size(), MOST_OF_A_KIND));
    }

    /** Of stamps that were taken to be in a zone for want of any. */
    public static List<String> ofZones(Query query, Notices notices) {
        if (notices.lines(Kind.ZONELESS, "") == 0 || notices.lines(Kind.ZONED, "") > 0) {
            return List.of();
        }
        int offset = query.sinceOffset != Query.NO_OFFSET ? query.sinceOffset : query.untilOffset;
        String assumed = query.parsing.zone != null
                ? "to convert from, so they were taken to be in " + query.parsing.zone + " already"
                : "to compare with --since or --until, so they were taken to be in "
                        + ZoneId.ofOffset("UTC", ZoneOffset.ofTotalSeconds(offset));
        return List.of("no stamp had a zone " + assumed + "; say which zone wrote them with --input-tz");
    }

    /** Of an earlier span that the logs do not cover, where every key would seem to have grown. */
    public static List<String> ofEarlierSpan(Query query, Notices notices) {
        if (query.compare == 0) {
            return List.of();
        }
        String span = "the earlier span, " + time(query.firstSecond()) + " to " + time(query.until - query.compare);
        // Other lines are dropped before their time is read.
        String logs = query.greps.isEmpty() && query.vgreps.isEmpty() ? "the logs" : "the lines that -g and -v keep";
        if (notices.lines(Kind.EARLIER, "") == 0) {
            return List.of(logs + " do not cover " + span + ", so every earlier count is 0");
        }
        if (notices.firstLine > (query.until - query.since) * LATE_START_PERCENT / 100) {
            return List.of(logs + " do not cover all of " + span + ": they begin at "
                    + time(query.firstSecond() + notices.firstLine) + ", so the earlier counts may be too low");
        }
        return List.of();
    }

    private static String time(long seconds) {
        return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).toString();
    }

    private static String lines(long count) {
        return count + (count == 1 ? " line" : " lines");
    }
}
