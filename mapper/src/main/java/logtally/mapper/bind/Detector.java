package logtally.mapper.bind;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.mapper.derived.Derivation;
import logtally.mapper.derived.DerivedFields;
import logtally.parse.detect.FormatDetection;
import logtally.parse.detect.LogFormats;
import logtally.parse.detect.RivalFormats;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.LogFormat;
import logtally.parse.split.NumberedFormat;
import logtally.parse.time.Times;
import org.jspecify.annotations.Nullable;

/** Tells each file's dialect for a group of queries, and whether their fields can be had. Thread-safe. */
public final class Detector {
    private static final Dialect EMPTY = new Dialect(Fields.EMPTY, "", Framing.LINES, List.of());
    /** Only a format with free names, such as JSON, can have a field of this name. */
    private static final String UNHEARD_OF = "no format calls a field this";

    private final QueryGroup group;
    private final Names names;
    /** Null if each file's format is to be detected. */
    private final @Nullable LogFormat given;

    private final FieldRequest request;
    /** The fields that are worked out from the time, unless the data has its own. */
    private final List<String> timeParts = new ArrayList<>();
    /** Whether lines that are in no known format can still give every field. */
    private final boolean splittingServes;

    /** Refuses what is wrong whatever the files: the format, an alias, a lookup table, the database. */
    public Detector(QueryGroup group, Function<SideFile, Path> sideFiles) {
        this.group = group;
        names = new Names(group, sideFiles);
        names.checkAliases();
        if (!group.parsing.sideFiles().isEmpty()) {
            names.derived();
        }
        List<List<String>> wanted = new ArrayList<>();
        boolean needsFormat = false;
        for (String name : group.fieldsUsed()) {
            if (names.comesFrom(Derivation.OfTime.class, name)) {
                timeParts.add(name);
            } else if (!names.needsNoName(name)) {
                wanted.add(List.copyOf(names.inData(name)));
                needsFormat = true;
            }
        }
        splittingServes = !needsFormat && group.parsing.logFormat == null;
        String timeField = group.parsing.timeField;
        boolean datedByPath = timeField != null && names.comesFrom(Derivation.OfPath.class, timeField);
        request = new FieldRequest(group.parsing, wanted, !datedByPath && (group.needsTime() || !timeParts.isEmpty()));
        given = givenFormat();
    }

    private @Nullable LogFormat givenFormat() {
        Parsing parsing = group.parsing;
        if (parsing.logFormat != null) {
            LogFormat format = LogFormats.chosenBy(parsing.logFormat);
            if (format.isSpelledOut()) {
                format.scanner(parsing, ""); // Refuses text that is no format.
            }
            return format;
        }
        // A format could add only its time, and would reject lines that splitting reads well.
        boolean onlySplit = splittingServes && names.usesNumbers() && timeParts.isEmpty();
        return !group.usesFormat || onlySplit ? new NumberedFormat() : null;
    }

    /** Whether {@link #dialect} must be shown the start of each file. */
    public boolean needsHead() {
        return !(given instanceof NumberedFormat) || (request.needsTime && group.parsing.timeField != null);
    }

    /** Throws a {@link Failure} if the format cannot be told, or the file cannot be read safely in it. */
    public Dialect dialect(Source source, @Nullable Head head) {
        if (head == null) {
            return new Dialect(Fields.NUMBERED, "", Framing.LINES, List.of());
        }
        if (head.whole && firstLine(head) == null && !(given instanceof NumberedFormat)) {
            return EMPTY;
        }
        try {
            return dialect(source, head, request);
        } catch (Failure failure) {
            if (timeParts.isEmpty() || group.needsTime()) {
                throw failure;
            }
            return withOwnTimeParts(source, head, failure);
        }
    }

    /** A table with an {@code hour} column needs no time to give {@code hour}. */
    private Dialect withOwnTimeParts(Source source, Head head, Failure withTime) {
        List<List<String>> wanted = new ArrayList<>(request.fields);
        for (String name : timeParts) {
            wanted.add(List.copyOf(names.inData(name)));
        }
        Dialect dialect;
        try {
            dialect = dialect(source, head, new FieldRequest(group.parsing, wanted, false));
        } catch (Failure withoutTime) {
            withTime.addSuppressed(withoutTime);
            throw withTime;
        }
        for (String name : timeParts) {
            if (!showsInData(dialect, name)) {
                throw withTime;
            }
        }
        return dialect;
    }

    private Dialect dialect(Source source, Head head, FieldRequest wanted) {
        FormatDetection detection = new FormatDetection(source, head, wanted);
        if (given != null) {
            return given instanceof NumberedFormat ? given.dialect(source, head, wanted) : detection.inFormat(given);
        }
        // Numbered fields and a count by the input's path alone go line by line, so no lines are joined for them.
        boolean readsOnlyPath =
                splittingServes && !request.needsTime && !group.fieldsUsed().isEmpty();
        boolean countsLines = readsOnlyPath || (splittingServes && names.usesNumbers());
        Dialect dialect = readsOnlyPath ? detection.detectWithoutEnvelopes() : detection.detect();
        if (dialect != null && !(countsLines && LogFormats.joinerOf(dialect.id()) != null)) {
            return dialect;
        }
        if (splittingServes && (!wanted.needsTime || names.usesNumbers() || hasStamps(head))) {
            return new NumberedFormat().dialect(source, head, wanted);
        }
        String line = firstLine(head);
        throw Failure.usage("cannot tell the format of " + Printable.of(source.toString())
                + (line == null ? ", whose first line is very long" : ", which begins: " + line)
                + "\nnumber the fields, as in -f 1,3; paste the format from the program's config into --log-format;"
                + " or name them with a pattern, as in --log-format 'regex:^(?P<level>\\S+) (?P<message>.*)'"
                + "\n--log-format takes " + LogFormats.choices());
    }

    /** Another format that the file fits and that would give another answer; null if there is none, or the user has chosen. */
    public @Nullable String rivalOf(Dialect dialect, Source source, @Nullable Head head) {
        return given != null || head == null ? null : RivalFormats.of(dialect, source, head, request);
    }

    private boolean hasStamps(Head head) {
        Span line = new Span();
        LineTime time = Times.inLine(group.parsing, line, "");
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.next()) {
            line.set(rows.bytes, rows.from(), rows.to());
            if (time.seconds() != LineTime.NO_TIME) {
                return true;
            }
        }
        return false;
    }

    /** The start of the first line that is not blank. */
    private static @Nullable String firstLine(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        return rows.next() ? Printable.excerpt(rows.bytes, rows.from(), rows.to()) : null;
    }

    /** Refuses a field that no input can have. One that may yet appear, as in JSON, is left for the run to find. */
    public void checkFields(Collection<Dialect> dialects) {
        Map<String, Dialect> distinct = new LinkedHashMap<>();
        for (Dialect dialect : dialects) {
            if (!dialect.format.equals(Fields.EMPTY)) {
                distinct.putIfAbsent(dialect.id(), dialect);
            }
        }
        for (String name : group.fieldsUsed()) {
            if (!distinct.isEmpty() && !names.needsNoName(name) && !anyCanHave(distinct.values(), name)) {
                throw unknownField(name, dialects);
            }
        }
    }

    private boolean anyCanHave(Collection<Dialect> dialects, String name) {
        for (Dialect dialect : dialects) {
            if (names.mayBeIn(scannerOf(dialect), name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the first lines of a file show that it can give the field. */
    public boolean has(Dialect dialect, String name) {
        if (dialect.format.equals(Fields.EMPTY)) {
            return false;
        }
        return showsInData(dialect, name)
                || (names.needsNoName(name) && !DerivedFields.isDirectory(names.target(name)));
    }

    private boolean showsInData(Dialect dialect, String name) {
        LineScanner scanner = scannerOf(dialect);
        boolean freeNames = scanner.field(UNHEARD_OF) != null;
        return freeNames ? !Collections.disjoint(names.inData(name), dialect.names) : names.mayBeIn(scanner, name);
    }

    private LineScanner scannerOf(Dialect dialect) {
        return Fields.scannerOf(group.parsing, dialect.format, dialect.details);
    }

    /** The error for a field that no input has, with the names that they do have. */
    public Failure unknownField(String name, Collection<Dialect> dialects) {
        return new UnknownField(names, dialects).failure(name);
    }
}
