package logtally.report;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import logtally.formats.storage.Storage;
import logtally.report.config.Report;
import logtally.report.config.ReportDefinition;
import logtally.report.page.Pages;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;

/** What a manifest has and the output lacks: results that changed since the last publishing, and files that are missing. */
final class PendingOutput {
    static final String DAYS = "_days";

    /** By day, the reports whose result file must be written or removed. A day with none needs only its page. */
    final NavigableMap<Integer, List<String>> days = new TreeMap<>();

    final boolean lacksIndex;
    private final Storage storage;
    private final URI output;
    private final Map<String, Set<String>> listed = new ConcurrentHashMap<>();
    private final Map<String, Map<String, List<URI>>> groupFiles = new ConcurrentHashMap<>();

    PendingOutput(Storage storage, URI output, Manifest manifest, long published) {
        this.storage = storage;
        this.output = output;
        Set<String> pages = State.namesIn(storage, output);
        lacksIndex = !pages.contains(Pages.INDEX_FILE);
        for (Map.Entry<Integer, Day> entry : manifest.days.entrySet()) {
            String label = Day.label(entry.getKey());
            List<String> results = new ArrayList<>();
            boolean hasTallies = false;
            for (Map.Entry<String, Tallies> stored : entry.getValue().tallies.entrySet()) {
                String report = stored.getKey();
                Tallies tallies = stored.getValue();
                hasTallies |= tallies.tallyFile != null;
                boolean missing = tallies.tallyFile != null
                        && manifest.isActive(report)
                        && !report.equals(Report.HOURS)
                        && !hasResult(report, label, tallies.definition);
                if (missing || (tallies.revision > published && !report.equals(Report.HOURS))) {
                    results.add(report);
                }
            }
            boolean lacksPage = hasTallies
                    && manifest.isShown(entry.getKey())
                    && !(pages.contains(label + ".html") && has(DAYS, label + ".json"));
            if (entry.getValue().revision > published || lacksPage || !results.isEmpty()) {
                days.put(entry.getKey(), results);
            }
        }
    }

    private boolean hasResult(String report, String day, ReportDefinition definition) {
        String file = day + "." + definition.format().extension();
        return definition.query().by.isEmpty()
                ? has(report, file)
                : !groupsWith(report, file).isEmpty();
    }

    /** The directories of a report's groups that had the file when they were first asked about. */
    List<URI> groupsWith(String report, String file) {
        return groupFiles
                .computeIfAbsent(report, name -> GroupFiles.list(storage, storage.child(output, name), listed(name)))
                .getOrDefault(file, List.of());
    }

    /** Whether a directory of the output had the file when it was first asked about. */
    boolean has(String directory, String file) {
        return listed(directory).contains(file);
    }

    private Set<String> listed(String directory) {
        return listed.computeIfAbsent(directory, name -> State.namesIn(storage, storage.child(output, name)));
    }
}
