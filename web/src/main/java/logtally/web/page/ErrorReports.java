package logtally.web.page;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import logtally.nightly.query.ComparedSpan;
import logtally.nightly.query.DayFacts;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import org.jspecify.annotations.Nullable;

/** Tells which reports count a day's errors: those whose only condition of their own asks for 5xx, or for a level. */
final class ErrorReports {
    private static final Set<String> OF_SERVER =
            Set.of("status>=500", "status>499", "statusin5xx", "status~^5", "status_class=5xx");

    /** As {@code Server errors}. */
    final String label;

    /** The reports that count errors. Each alone covers all of them. */
    private final List<ShownReport> reports = new ArrayList<>();

    ErrorReports(List<ShownReport> all) {
        List<ShownReport> byLevel = new ArrayList<>();
        for (ShownReport report : all) {
            List<String> own = ownFilters(report, all);
            String only = own.size() == 1 ? own.get(0).replace(" ", "").toLowerCase(Locale.ROOT) : "";
            if (report.leftOut == null && OF_SERVER.contains(only)) {
                reports.add(report);
            } else if (report.leftOut == null && asksForErrorLevel(only)) {
                byLevel.add(report);
            }
        }
        label = reports.isEmpty() ? "Errors" : "Server errors";
        reports.addAll(reports.isEmpty() ? byLevel : List.of());
    }

    /** A report's filters without those that every report has, which come from the config's top level. */
    private static List<String> ownFilters(ShownReport report, List<ShownReport> all) {
        List<String> filters = report.filters();
        if (filters.size() > 1 && all.size() > 1) {
            filters.removeIf(
                    filter -> all.stream().allMatch(other -> other.filters().contains(filter)));
        }
        return filters;
    }

    private static boolean asksForErrorLevel(String condition) {
        boolean ofLevel = Stream.of(
                        "level=", "level~", "levelin", "level>=", "level_class=", "level_classin", "level_class>=")
                .anyMatch(condition::startsWith);
        return ofLevel && condition.contains("err") && !condition.contains("warn") && !condition.contains("info");
    }

    /** The first report; there must be at least one. */
    ShownReport first() {
        return reports.get(0);
    }

    boolean contains(ShownReport report) {
        return reports.contains(report);
    }

    /** The errors in a comparison's hours of a day; null if no report has them by the hour. */
    @Nullable
    Long inHours(History history, LocalDate day, ComparedSpan compared) throws IOException {
        DayFacts facts = history.facts(day);
        for (ShownReport report : reports) {
            if (report.endsWithHour()
                    && facts.hasTallies(report)
                    && facts.isComplete(report)
                    && history.hasClockOfDays(report)) {
                return compared.sum(history.tallies.hours(report.over(List.of(day))));
            }
        }
        return null;
    }

    /** The day's number of errors; null if no report covers the whole day. */
    @Nullable
    Long of(DayFacts facts) {
        for (ShownReport report : reports) {
            DayFacts.Total total = facts.totals.get(report.name);
            if (total != null && total.complete) {
                return total.lines;
            }
        }
        return null;
    }
}
