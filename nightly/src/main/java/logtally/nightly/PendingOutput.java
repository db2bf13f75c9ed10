package logtally.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.report.config.Report;
import logtally.report.config.ReportDefinition;
import logtally.report.page.DateRange;
import logtally.report.page.Pages;
import logtally.report.state.Day;
import logtally.report.state.Manifest;
import logtally.report.state.State;
import logtally.report.state.Tallies;

/** What a manifest has and the output lacks: results that changed since the last publishing, and files that are missing. */
final class PendingOutput {
    static final String DAYS = "_days";
    private static final int STAMP_WITHIN_BYTES = 1024;

    /** By day, the reports whose result file must be written or removed. A day with none needs only its page. */
    final NavigableMap<Integer, List<String>> days = new TreeMap<>();

    final boolean lacksIndex;
    /** The pages that the output has, if they are of this release and this site. */
    private final Set<String> currentPages;

    private final Set<String> names;
    private final Storage storage;
    private final URI output;
    private final Map<String, Set<String>> listed = new ConcurrentHashMap<>();
    private final Map<String, Map<String, List<URI>>> groupFiles = new ConcurrentHashMap<>();

    PendingOutput(Storage storage, URI output, Manifest manifest, long published, String stamp) {
        this.storage = storage;
        this.output = output;
        names = State.namesIn(storage, output);
        lacksIndex = !names.contains(Pages.INDEX_FILE) || !indexHas(stamp);
        currentPages = lacksIndex ? Set.of() : names;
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
                    && !(hasPagesOf(entry.getKey()) && has(DAYS, label + ".json"));
            if (entry.getValue().revision > published || lacksPage || !results.isEmpty()) {
                days.put(entry.getKey(), results);
            }
        }
    }

    /** The index is written last, so it vouches for the other pages. */
    private boolean indexHas(String stamp) {
        URI index = storage.child(output, Pages.INDEX_FILE);
        try (InputStream in = storage.open(index, 0)) {
            return new String(in.readNBytes(STAMP_WITHIN_BYTES), UTF_8).contains(stamp);
        } catch (IOException e) {
            throw Failure.io("cannot read " + Storages.nameOf(index), e);
        }
    }

    private boolean hasPagesOf(int day) {
        for (DateRange.Kind kind : DateRange.CALENDAR) {
            if (!currentPages.contains(kind.of(LocalDate.ofEpochDay(day)).file())) {
                return false;
            }
        }
        return true;
    }

    boolean hasPage(DateRange range) {
        return names.contains(range.file());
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
