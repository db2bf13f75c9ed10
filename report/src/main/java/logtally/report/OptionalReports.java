package logtally.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.job.options.Option;
import logtally.report.config.Queries;
import logtally.report.config.Recipe;
import logtally.report.config.Report;
import logtally.report.identity.LogFile;
import logtally.report.identity.Portion;
import logtally.report.state.Log;
import logtally.report.state.Manifest;

/**
 * Finds the optional reports that the logs lack a field for. Files that were looked into for the same recipe are not
 * opened again, and a report that is being computed stays in whatever tonight's files have.
 */
final class OptionalReports {
    private final Agenda agenda;
    private final Manifest manifest;

    /** The agenda has its survey, and its manifest still the reports of the last run. */
    OptionalReports(Agenda agenda) {
        this.agenda = agenda;
        manifest = agenda.manifest;
    }

    /** For each report that cannot be computed, a field that it lacks. */
    Map<String, String> missingFields() {
        Map<String, String> missing = new HashMap<>();
        List<Report> doubtful = new ArrayList<>();
        boolean recipesChanged = agenda.config.settings.has(Option.REBUILD);
        for (Report report : agenda.config.reports) {
            Set<String> fields = report.recipe.query().fieldsUsed();
            if (report.optional && !fields.isEmpty() && !hadItsFields(report)) {
                doubtful.add(report);
                recipesChanged |= !report.recipe.equals(manifest.reports.get(report.name));
                missing.put(
                        report.name,
                        manifest.leftOut.getOrDefault(
                                report.name, fields.iterator().next()));
            }
        }
        List<LogFile> samples = samples(recipesChanged);
        if (!doubtful.isEmpty() && !samples.isEmpty()) {
            sniffFor(doubtful, samples, missing);
        }
        return missing;
    }

    private boolean hadItsFields(Report report) {
        Recipe last = manifest.reports.get(report.name);
        return manifest.knows(report) && requireNonNull(last).hasSideFilesLike(report.recipe);
    }

    private List<LogFile> samples(boolean alsoCounted) {
        Set<LogFile> samples = new LinkedHashSet<>();
        for (Portion portion : agenda.survey.unread) {
            samples.add(portion.file);
        }
        for (Log log : alsoCounted ? manifest.logs : Set.<Log>of()) {
            Portion remains = agenda.survey.remainsOf(log);
            if (remains != null) {
                samples.add(remains.file);
            }
        }
        return List.copyOf(samples);
    }

    private void sniffFor(List<Report> doubtful, List<LogFile> samples, Map<String, String> missing) {
        Queries queries = agenda.sniff(doubtful, samples);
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
