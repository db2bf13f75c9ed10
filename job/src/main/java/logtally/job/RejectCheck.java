package logtally.job;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.account.LineCounts;
import logtally.core.account.Reject;
import logtally.core.account.Summary;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.core.query.Period;
import logtally.core.query.Query;

/** Whether one query's line counts allow a result, and what the user should be told of them. */
public final class RejectCheck {
    public static final double DEFAULT_MAX_BAD = 5;

    /** A few bad lines never fail a run, however small it is. */
    public static final int ALWAYS_TOLERATED = 10;

    public final Summary summary;

    private final List<String> rejects = new ArrayList<>();
    private final List<String> damage = new ArrayList<>();

    public RejectCheck(Map<Source, LineCounts> lineCounts) {
        this(lineCounts, false);
    }

    /** An input that was passed over makes the result partial. */
    public RejectCheck(Map<Source, LineCounts> lineCounts, boolean passedOverAny) {
        LineCounts total = new LineCounts();
        long bytes = 0;
        boolean hasGap = false;
        for (Map.Entry<Source, LineCounts> entry : lineCounts.entrySet()) {
            Source source = entry.getKey();
            LineCounts counts = entry.getValue();
            total.merge(counts, 0);
            bytes += source.size > 0 || counts.end == null ? Math.max(0, source.size) : counts.end.storedBytes;
            hasGap |= counts.end != null && counts.end.gap != null;
            String unit = counts.end == null ? "line" : counts.end.unit();
            for (Reject reject : counts.rejects) {
                if (rejects.size() < LineCounts.REJECTS_KEPT) {
                    rejects.add("\n  " + source + ", " + unit + " " + reject.line + ": " + reject.reason);
                }
            }
            if (counts.end != null && counts.end.damage != null) {
                damage.add(source + ": " + counts.end.damage + "; only its first " + counts.lines() + " " + unit
                        + "s were read");
            }
        }
        summary = new Summary(total, lineCounts.size(), bytes, passedOverAny || !damage.isEmpty() || hasGap);
    }

    /** Fails if the rejects show that the logs were misread. */
    public void check(Query query, double maxBadPercent) {
        LineCounts total = summary.total;
        long greppedOut = total.notices.greppedOut;
        if (rejectsAll(total)) {
            throw Failure.run("every line " + (greppedOut > 0 ? "that -g and -v let through " : "")
                    + "was rejected; --sample shows how each is read" + String.join("", rejects));
        }
        boolean strict = query.usesNames() || query.period != Period.ALL;
        if (strict && total.rejected > ALWAYS_TOLERATED && total.rejected * 100.0 > maxBadPercent * total.lines()) {
            throw Failure.run(
                    rejected() + ", more than --max-bad allows (" + Decimal.format(BigDecimal.valueOf(maxBadPercent))
                            + "%); check the format with --sample, or raise --max-bad" + String.join("", rejects));
        }
    }

    /** Whether every line that {@code -g} and {@code -v} let through was rejected. */
    public static boolean rejectsAll(LineCounts total) {
        return total.rejected > 0 && total.counted + total.filtered == total.notices.greppedOut;
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(damage);
        if (summary.total.rejected > 0) {
            warnings.add(rejected() + String.join("", rejects));
        }
        return warnings;
    }

    private String rejected() {
        LineCounts total = summary.total;
        return total.rejected + " of " + total.lines() + " lines " + (total.rejected == 1 ? "was" : "were")
                + " rejected";
    }
}
