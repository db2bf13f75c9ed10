package logtally.cli;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.Query;
import logtally.core.query.TimeLength;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import org.jspecify.annotations.Nullable;

/** The options of {@code --follow}, checked. */
final class FollowOptions {
    static final long USUAL_EVERY_MILLIS = 2000;

    private static final long LEAST_EVERY_MILLIS = 50;
    private static final int MOST_DIGITS = 9;

    /** Why each does not go with {@code --follow}. */
    private static final Map<Option, String> REFUSED = new TreeMap<>(Map.of(
            Option.OUTPUT, "writes a result once; redirect standard output, or use --listen",
            Option.SAMPLE, "counts nothing; run it without --follow",
            Option.EXPLAIN, "runs nothing; run it without --follow",
            Option.LINES, "counts nothing; pipe tail -F into logtally --lines",
            Option.APPROX, "is not needed, since keys beyond --memory go to disk",
            Option.SALVAGE, "would count an archive that is still being written"));

    /** 0 for only the last result. */
    final long everyMillis;
    /** 0 for no window. */
    final long windowSeconds;

    FollowOptions(Settings settings, Query query) {
        if (!settings.has(Option.FOLLOW)) {
            throw Failure.usage("--every, --window and --listen go with --follow; add it");
        }
        REFUSED.forEach((option, reason) -> {
            if (settings.has(option)) {
                throw Failure.usage(option + " does not go with --follow: it " + reason);
            }
        });
        if ("hadoop".equals(settings.text(Option.ENGINE))) {
            throw Failure.usage("--follow runs on threads, since a job has an end; leave out --engine hadoop");
        }
        everyMillis = every(settings.text(Option.EVERY));
        windowSeconds = window(settings.text(Option.WINDOW));
        if (windowSeconds > 0 && (query.compare > 0 || query.sets != null)) {
            throw Failure.usage(
                    "--window does not go with --compare, --overlap or --cohorts, which have spans of their own");
        }
    }

    static boolean areGiven(Settings settings) {
        return settings.has(Option.FOLLOW)
                || settings.has(Option.EVERY)
                || settings.has(Option.WINDOW)
                || settings.has(Option.LISTEN);
    }

    private static long every(@Nullable String text) {
        if (text == null || text.equals("0")) {
            return text == null ? USUAL_EVERY_MILLIS : 0;
        }
        long millis = text.matches("\\d{1," + MOST_DIGITS + "}ms")
                ? Long.parseLong(text.substring(0, text.length() - "ms".length()))
                : TimeUnit.SECONDS.toMillis(TimeLength.seconds(text));
        if (millis != 0 && millis < LEAST_EVERY_MILLIS) {
            throw Failure.usage("--every: '" + Printable.of(text) + "' is not a length from " + LEAST_EVERY_MILLIS
                    + "ms, such as 500ms, 2s or 1m; 0 prints only the last result");
        }
        return millis;
    }

    private static long window(@Nullable String text) {
        if (text != null && TimeLength.seconds(text) <= 0) {
            throw Failure.usage("--window: '" + Printable.of(text) + "' is not a length such as 90s, 5m or 1h");
        }
        return text == null ? 0 : TimeLength.seconds(text);
    }
}
