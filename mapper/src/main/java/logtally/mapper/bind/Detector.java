package logtally.mapper.bind;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Export;
import logtally.core.query.Parsing;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.mapper.derived.Derivation;
import logtally.mapper.derived.DerivedFields;
import logtally.parse.detect.FormatDetection;
import logtally.parse.detect.Formats;
import logtally.parse.detect.RecordScanner;
import logtally.parse.detect.TableDetection;
import logtally.parse.detect.TimeDetection;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.HeadRows;
import org.jspecify.annotations.Nullable;

/**
 * Tells each file's dialect for a group of queries, and whether their fields can be had. The queries have no part in how
 * a file is read: they only decide whether its times are looked into, and what is an error. Thread-safe.
 */
public final class Detector {
    private final QueryGroup group;
    private final Formats formats;
    private final Names names;

    /** The fields that are worked out from the time, unless the data has its own. */
    private final List<String> timeParts = new ArrayList<>();

    /** Whether any field must come from a format, and not from a line's words, time or path. */
    private final boolean needsNames;

    private final boolean needsStamps;

    /** Refuses what is wrong whatever the files: the format, an alias, a lookup table, the database. */
    public Detector(QueryGroup group, Reading reading, Function<SideFile, Path> sideFiles) {
        this.group = group;
        formats = new Formats(group.parsing, reading);
        names = new Names(group, sideFiles);
        names.checkAliases();
        if (!group.parsing.sideFiles().isEmpty()) {
            names.derived();
        }
        boolean anyNamed = false;
        for (String name : group.fieldsUsed()) {
            anyNamed |= !names.needsNoName(name);
            if (names.comesFrom(Derivation.OfTime.class, name)) {
                timeParts.add(name);
            }
        }
        needsNames = anyNamed;
        String timeField = group.parsing.timeField;
        boolean datedByPath = timeField != null && names.comesFrom(Derivation.OfPath.class, timeField);
        needsStamps = !datedByPath && (group.needsTime() || group.exportsTime() || !timeParts.isEmpty());
        if (!group.parsing.numbersAreWords()) {
            formats.check(formats.named(requireNonNull(group.parsing.logFormat)).spec);
        }
    }

    /** Whether {@link #dialect} must be shown the start of each file. */
    public boolean needsHead() {
        return needsStamps || !Parsing.LINES.equals(group.parsing.logFormat);
    }

    /** Whether the format, given or detected, may be JSON, whose documents are read record by record. */
    public boolean mayReadJson() {
        return formats.mayBeJson();
    }

    /** Throws a {@link Failure} if the file cannot be read safely, or is in no format and so has none of the names. */
    public Dialect dialect(Source source, @Nullable Head head) {
        if (head == null) {
            return Dialect.LINES;
        }
        Head lines = TableDetection.linesOf(head, group.parsing);
        Dialect ofExport = TableDetection.ofExport(formats, source, lines, head.table);
        Dialect dialect = checkedAndDated(
                ofExport != null ? ofExport : withInnerNames(new FormatDetection(formats, source, lines)),
                source,
                lines);
        return head.table == null ? dialect : TableDetection.withColumns(formats, dialect, head.table);
    }

    private Dialect checkedAndDated(Dialect dialect, Source source, Head head) {

        if (dialect.isEmpty()) {
            return dialect;
        }
        if (dialect.isLines() && needsNames && group.parsing.logFormat == null) {
            throw unknownFormat(source, head);
        }
        try {
            return needsStamps ? new TimeDetection(formats, source).dated(dialect, head) : dialect;
        } catch (Failure undated) {
            // A table with an hour column needs no time to give its hour.
            boolean losesTime = group.exportsTime()
                    && (dialect.isLines() || group.parsing.timeField != null || showsInData(dialect, Export.TIME));
            if (group.needsTime() || losesTime || !timeParts.stream().allMatch(name -> showsInData(dialect, name))) {
                throw undated;
            }
            return dialect;
        }
    }

    /** Looks inside the head's records only for the names that they do not show outright. */
    private Dialect withInnerNames(FormatDetection detection) {
        Dialect dialect = detection.dialect();
        Set<String> wanted = new HashSet<>();
        for (String name : group.fieldsUsed()) {
            if (!names.needsNoName(name) && Collections.disjoint(names.inData(name), dialect.names)) {
                wanted.addAll(names.inData(name));
            }
        }
        return wanted.isEmpty() || dialect.isLines() ? dialect : detection.withInnerNames(dialect, wanted);
    }

    private Failure unknownFormat(Source source, Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        return Failure.usage("cannot tell the format of " + Printable.of(source.toString())
                + (rows.next()
                        ? ", which begins: " + Printable.excerpt(rows.bytes, rows.from(), rows.to())
                        : ", whose first line is very long")
                + "\nnumber the fields, as in -f 1,3; paste the format from the program's config into --log-format;"
                + " name them with a pattern, as in --log-format 'regex:^(?P<level>\\S+) (?P<message>.*)'; or describe the format in a file for --formats"
                + "\nfor a table with no header, give --log-format csv --no-header"
                + "\n--log-format takes " + formats.choices());
    }

    /** Another format that the file fits and that would give another answer; null if there is none, or the user has chosen. */
    public @Nullable String rivalOf(Dialect dialect, Source source, @Nullable Head head) {
        return head == null || head.table != null || !needsNames
                ? null
                : new FormatDetection(formats, source, head).rivalOf(dialect);
    }

    /** Refuses a field that no input can have. One that may yet appear, as in JSON, is left for the run to find. */
    public void checkFields(Collection<Dialect> dialects) {
        Map<String, Dialect> distinct = new LinkedHashMap<>();
        for (Dialect dialect : dialects) {
            if (!dialect.isEmpty()) {
                distinct.putIfAbsent(dialect.id(), dialect);
            }
        }
        for (String name : group.fieldsUsed()) {
            if (!distinct.isEmpty()
                    && !names.needsNoName(name)
                    && !anyShows(dialects, name)
                    && !anyCanHave(distinct.values(), name)) {
                throw unknownField(name, dialects);
            }
        }
    }

    private boolean anyShows(Collection<Dialect> dialects, String name) {
        for (Dialect dialect : dialects) {
            if (!Collections.disjoint(names.inData(name), dialect.names)) {
                return true;
            }
        }
        return false;
    }

    private boolean anyCanHave(Collection<Dialect> dialects, String name) {
        for (Dialect dialect : dialects) {
            RecordScanner scanner = formats.scanner(dialect);
            // Any message may have a pair of any name, however late it comes.
            boolean hasMessages =
                    scanner.holdsRecords() && (!scanner.hasFixedNames() || dialect.names.contains("message"));
            if (hasMessages || names.mayBeIn(scanner, name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the first lines of a file show that it can give the field. */
    public boolean has(Dialect dialect, String name) {
        return !dialect.isEmpty()
                && (showsInData(dialect, name)
                        || (names.needsNoName(name) && !DerivedFields.isDirectory(names.target(name))));
    }

    /** The names in a log of which any one would give the field. */
    public Set<String> namesInData(String name) {
        return names.inData(name);
    }

    private boolean showsInData(Dialect dialect, String name) {
        RecordScanner scanner = formats.scanner(dialect);
        return anyShows(List.of(dialect), name) || (scanner.hasFixedNames() && names.mayBeIn(scanner, name));
    }

    public ExportColumns exportColumns(Collection<Dialect> dialects) {
        return new ExportColumns(group.parsing, formats, names, dialects);
    }

    /** The error for a field that no input has, with the names that they do have. */
    public Failure unknownField(String name, Collection<Dialect> dialects) {
        return new UnknownField(names, dialects).failure(name);
    }
}
