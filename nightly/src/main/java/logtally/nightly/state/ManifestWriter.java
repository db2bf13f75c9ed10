package logtally.nightly.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.nightly.config.ReleasedWords;
import logtally.nightly.config.Report;
import logtally.nightly.config.ReportDefinition;

/** Writes a manifest as rows of tab-separated, URL-encoded cells. The manual describes each kind of row. */
final class ManifestWriter {
    static final String NONE = "-";

    private final Writer out;
    private final Map<ReportDefinition, Integer> definitions = new HashMap<>();
    private final Map<Log, Integer> logs = new HashMap<>();

    ManifestWriter(Writer out) {
        this.out = out;
    }

    void write(Manifest manifest) throws IOException {
        for (Map.Entry<String, ReportDefinition> report : manifest.reports.entrySet()) {
            String name = report.getKey();
            Object asOf = name.equals(Report.HOURS) && manifest.asOf != null ? manifest.asOf : NONE;
            row("report", name, idOf(report.getValue()), manifest.leftOut.getOrDefault(name, ""), asOf);
        }
        for (Log log : manifest.logs) {
            write(log);
        }
        for (Map.Entry<String, SeenFile> entry : manifest.files.entrySet()) {
            SeenFile file = entry.getValue();
            Integer log = logs.get(file.log);
            row(
                    "file",
                    entry.getKey(),
                    file.size,
                    file.modifiedMillis,
                    log == null ? NONE : log,
                    file.held,
                    file.waiting);
        }
        for (Map.Entry<Integer, Day> day : manifest.days.entrySet()) {
            row("day", Day.label(day.getKey()), day.getValue().revision, day.getValue().forgotLogs);
            for (Map.Entry<String, Tallies> tallies : day.getValue().tallies.entrySet()) {
                write(tallies.getKey(), tallies.getValue());
            }
        }
    }

    /** A definition is written before the first row that needs it. */
    private int idOf(ReportDefinition definition) throws IOException {
        if (!definitions.containsKey(definition)) {
            definitions.put(definition, definitions.size());
            List<String> words = definition.words();
            // A "recipe" row is read in the syntax of 0.1.0, so it is used only where both syntaxes mean the same.
            row(ReleasedWords.respelled(words).equals(words) ? "recipe" : "definition", words.toArray());
        }
        return definitions.get(definition);
    }

    private void write(Log log) throws IOException {
        logs.put(log, logs.size());
        row("log", log.name, log.directory, log.start, log.lines, log.lineFeeds, log.clock);
        String tailChecksum = log.tailChecksum.isPresent() ? Hex.of(log.tailChecksum.getAsInt()) : NONE;
        row(
                "content",
                log.length(),
                Hex.of(log.checksums.whole),
                Hex.ofAll(log.checksums.atMarks),
                log.head.text,
                tailChecksum);
        for (Map.Entry<Integer, LogDay> day : log.days.entrySet()) {
            row("share", Day.label(day.getKey()), day.getValue().rejected);
            for (String reject : day.getValue().rejects) {
                row("reject", reject);
            }
        }
        for (Map.Entry<String, Long> report : log.rejected.entrySet()) {
            row("rejected", report.getKey(), report.getValue());
        }
    }

    private void write(String report, Tallies tallies) throws IOException {
        TallyFile tallyFile = tallies.tallyFile;
        row(
                "tallies",
                report,
                idOf(tallies.definition),
                tallies.revision,
                tallies.status,
                tallies.lines,
                tallies.keys,
                tallyFile == null ? NONE : tallyFile.name,
                tallyFile == null ? NONE : Hex.of(tallyFile.checksum));
        for (Map.Entry<String, String> figure : tallies.figures.entrySet()) {
            row("figure", figure.getKey(), figure.getValue());
        }
    }

    private void row(String kind, Object... cells) throws IOException {
        out.write(kind);
        for (Object cell : cells) {
            out.write('\t');
            out.write(URLEncoder.encode(cell.toString(), UTF_8));
        }
        out.write('\n');
    }
}
