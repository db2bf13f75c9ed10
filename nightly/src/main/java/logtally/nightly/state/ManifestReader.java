package logtally.nightly.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import logtally.core.input.Checksums;
import logtally.nightly.config.ReleasedWords;
import logtally.nightly.config.ReportDefinition;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ManifestWriter} wrote. Anything else brings an unchecked exception. */
final class ManifestReader {
    private final Manifest manifest;
    private final List<ReportDefinition> definitions = new ArrayList<>();
    private final List<Log> logs = new ArrayList<>();

    /** The log, day and figures that the next rows belong to. */
    private Log log = new Log();

    private LogDay logDay = new LogDay();
    private Day day = new Day();
    private Map<String, String> figures = new HashMap<>();
    private Iterator<String> cells = Collections.emptyIterator();

    ManifestReader(long number) {
        manifest = new Manifest(number);
    }

    Manifest read(BufferedReader in) throws IOException {
        for (String row = in.readLine(); row != null; row = in.readLine()) {
            cells = Arrays.asList(row.split("\t", -1)).iterator();
            readRow(text());
        }
        manifest.logs.addAll(logs);
        return manifest;
    }

    private void readRow(String kind) {
        switch (kind) {
            case "recipe":
                definitions.add(ReportDefinition.ofWords(ReleasedWords.respelled(words())));
                break;
            case "definition":
                definitions.add(ReportDefinition.ofWords(words()));
                break;
            case "report":
                readReport(text());
                break;
            case "log":
                readLog();
                break;
            case "content":
                readContent();
                break;
            case "share":
                logDay = new LogDay();
                log.days.put(Day.parse(text()), logDay);
                logDay.rejected = number();
                break;
            case "reject":
                logDay.rejects.add(text());
                break;
            case "figure":
                figures.put(text(), text());
                break;
            case "rejected":
                log.rejected.put(text(), number());
                break;
            case "file":
                manifest.files.put(text(), new SeenFile(number(), number(), logOf(text()), number(), flag()));
                break;
            case "day":
                readDay();
                break;
            case "tallies":
                day.tallies.put(text(), readTallies());
                break;
            default:
                throw new IllegalArgumentException("unknown row " + kind);
        }
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        while (cells.hasNext()) {
            words.add(text());
        }
        return words;
    }

    private void readReport(String name) {
        manifest.reports.put(name, definitions.get((int) number()));
        String missingField = text();
        if (!missingField.isEmpty()) {
            manifest.leftOut.put(name, missingField);
        }
        String asOf = cells.hasNext() ? text() : ManifestWriter.NONE;
        if (!asOf.equals(ManifestWriter.NONE)) {
            manifest.asOf = OffsetDateTime.parse(asOf);
        }
    }

    private void readLog() {
        log = new Log();
        logs.add(log);
        log.name = text();
        log.directory = text();
        log.start = number();
        log.lines = number();
        log.lineFeeds = number();
        log.clock = text();
    }

    private void readContent() {
        log.checksums = new Checksums(0, number(), Hex.parse(text()), Hex.parseAll(text()));
        log.head = new HeadChecksums(text());
        String tailChecksum = text();
        log.tailChecksum = tailChecksum.equals(ManifestWriter.NONE)
                ? OptionalInt.empty()
                : OptionalInt.of(Hex.parse(tailChecksum));
    }

    private @Nullable Log logOf(String id) {
        return id.equals(ManifestWriter.NONE) ? null : logs.get(Integer.parseInt(id));
    }

    private void readDay() {
        day = new Day();
        manifest.days.put(Day.parse(text()), day);
        day.revision = number();
        day.forgotLogs = flag();
    }

    private Tallies readTallies() {
        Tallies tallies = new Tallies(definitions.get((int) number()), number());
        tallies.status = Tallies.Status.valueOf(text());
        tallies.lines = number();
        tallies.keys = number();
        String tallyFile = text();
        tallies.tallyFile = tallyFile.equals(ManifestWriter.NONE) ? null : new TallyFile(tallyFile, Hex.parse(text()));
        figures = tallies.figures;
        return tallies;
    }

    private String text() {
        String cell = cells.next();
        return cell.indexOf('%') < 0 && cell.indexOf('+') < 0 ? cell : URLDecoder.decode(cell, UTF_8);
    }

    private long number() {
        return Long.parseLong(cells.next());
    }

    private boolean flag() {
        return Boolean.parseBoolean(cells.next());
    }
}
