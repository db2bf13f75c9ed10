package logtally.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which reports count a day's errors: those whose only condition of their own asks for 5xx, or for a level. */
public final class ErrorReports {
    private static final Set<String> OF_SERVER =
            Set.of("status>=500", "status>499", "statusin5xx", "status~^5", "status_class=5xx");

    /** As {@code Server errors}. */
    final String label;

    /** Any one of them has all the errors. */
    private final List<ShownReport> reports = new ArrayList<>();

    public ErrorReports(List<ShownReport> all) {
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

    /** Less those of the config's top level, which every report has. */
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

    boolean contains(ShownReport report) {
        return reports.contains(report);
    }

    /** Null if none of them has the day. */
    public @Nullable Long of(DayFacts facts) {
        for (ShownReport report : reports) {
            DayFacts.Total total = facts.totals.get(report.name);
            if (total != null) {
                return total.lines;
            }
        }
        return null;
    }
}
