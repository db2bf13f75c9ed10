package logtally.nightly;

import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import logtally.formats.storage.Storage;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;
import logtally.nightly.state.Day;
import logtally.nightly.state.Manifest;
import logtally.nightly.state.State;

/** What a manifest has and the output lacks: results that changed since the last publishing, and files that are missing. */
final class PendingOutput {
    static final String DAYS = "_days";

    /** By day, the reports whose result file must be written or removed. A day with none needs only its page. */
    final NavigableMap<Integer, List<String>> days = new TreeMap<>();

    private final Storage storage;
    private final URI output;
    private final Map<String, Set<String>> listed = new ConcurrentHashMap<>();
    private final Map<String, Map<String, List<URI>>> groupFiles = new ConcurrentHashMap<>();

    PendingOutput(Storage storage, URI output, Manifest manifest, long published, PageWriter pages) {
        this.storage = storage;
        this.output = output;
        Set<LocalDate> withTallies = new HashSet<>();
        manifest.days.forEach((number, day) -> {
            List<String> results = pendingResults(manifest, number, day, published);
            if (day.revision > published || !results.isEmpty()) {
                days.put(number, results);
            }
            if (manifest.isShown(number) && day.tallies.values().stream().anyMatch(each -> each.tallyFile != null)) {
                withTallies.add(LocalDate.ofEpochDay(number));
            }
        });
        Set<LocalDate> lackingPages = pages.daysLackingPages(withTallies);
        for (LocalDate day : withTallies) {
            if (lackingPages.contains(day) || !has(DAYS, day + ".json")) {
                days.putIfAbsent((int) day.toEpochDay(), List.of());
            }
        }
    }

    private List<String> pendingResults(Manifest manifest, int number, Day day, long published) {
        List<String> results = new ArrayList<>();
        day.tallies.forEach((report, tallies) -> {
            boolean needsFile = tallies.tallyFile != null && manifest.isActive(report);
            if (!report.equals(Report.HOURS)
                    && (tallies.revision > published
                            || (needsFile && !hasResult(report, Day.label(number), tallies.definition)))) {
                results.add(report);
            }
        });
        return results;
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
