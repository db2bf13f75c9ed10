package logtally.nightly;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.job.options.Option;
import logtally.nightly.config.Queries;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.feed.LogFile;
import logtally.nightly.feed.Portion;
import logtally.nightly.state.Log;
import logtally.nightly.state.Manifest;

/**
 * Finds the optional reports that the logs lack a field for. Files that were already checked for the same definition
 * are not opened again. A report that is being computed stays, even if tonight's files lack its field.
 */
final class OptionalReports {
    private final NightlyPlan plan;
    private final Manifest manifest;

    /** The plan must have matched its files, and not yet replaced the last run's reports in its manifest. */
    OptionalReports(NightlyPlan plan) {
        this.plan = plan;
        manifest = plan.manifest;
    }

    /** For each report that cannot be computed, a field that it lacks. */
    Map<String, String> missingFields() {
        Map<String, String> missing = new HashMap<>();
        List<Report> doubtful = new ArrayList<>();
        boolean definitionsChanged = plan.config.settings.has(Option.REBUILD);
        for (Report report : plan.config.reports) {
            Set<String> fields = report.definition.query().fieldsUsed();
            if (report.optional && !fields.isEmpty() && !hadItsFields(report)) {
                doubtful.add(report);
                definitionsChanged |= !report.definition.equals(manifest.reports.get(report.name));
                missing.put(
                        report.name,
                        manifest.leftOut.getOrDefault(
                                report.name, fields.iterator().next()));
            }
        }
        List<LogFile> samples = samples(definitionsChanged);
        if (!doubtful.isEmpty() && !samples.isEmpty()) {
            sniffFor(doubtful, samples, missing);
        }
        return missing;
    }

    private boolean hadItsFields(Report report) {
        ReportDefinition last = manifest.reports.get(report.name);
        return manifest.knows(report) && requireNonNull(last).hasSideFilesLike(report.definition);
    }

    private List<LogFile> samples(boolean alsoCounted) {
        Set<LogFile> samples = new LinkedHashSet<>(Portion.filesOf(plan.matcher.unread));
        for (Log log : alsoCounted ? manifest.logs : Set.<Log>of()) {
            Portion remains = plan.matcher.remainsOf(log);
            if (remains != null) {
                samples.add(remains.file);
            }
        }
        return List.copyOf(samples);
    }

    private void sniffFor(List<Report> doubtful, List<LogFile> samples, Map<String, String> missing) {
        Queries queries = plan.sniff(doubtful, samples);
        for (int index = 0; index < doubtful.size(); index++) {
            String field = queries.missingField(index);
            if (field == null) {
                missing.remove(doubtful.get(index).name);
            } else {
                missing.put(doubtful.get(index).name, field);
            }
        }
    }
}
