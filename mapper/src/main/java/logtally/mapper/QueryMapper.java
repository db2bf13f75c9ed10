package logtally.mapper;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import logtally.core.account.LineCounts;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.input.Block;
import logtally.core.input.Framing;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.result.RecordSink;
import logtally.core.table.KeyColumn;
import logtally.core.table.TallyTable;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.mapper.expression.ComparisonFilter;
import logtally.mapper.expression.ConditionFilter;
import logtally.parse.syslog.SyslogScanner;
import logtally.pattern.BytePattern;
import logtally.pattern.LineFilter;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one query. Each narrows its selection of the batch, and what is left is counted. The order of the steps
 * decides a line's fate where several would drop it. For one thread.
 */
final class QueryMapper {
    final int index;
    final KeyMaker keys;
    final Selection rows = new Selection();

    /** For the queries that follow this one, the rows of the batch that it has counted, once or more. */
    final Selection counted = new Selection();

    boolean isFollowed;

    final Query query;
    private final TallyTable table;
    private final Batch batch;
    private final Rejects rejects;
    private final @Nullable LineFilter grep;
    /** A blank line has no time and no fields, so it can be a key only where none are needed. */
    private final boolean blankIsKey;

    private final boolean notesFields;

    /** Whether a field is read by a name from the current dialect's records, which must then fit their format. */
    boolean needsFormat;

    final TimeFilter times;
    private final PeriodMaker periods;
    private final @Nullable SetValues setValues;
    final List<ConditionFilter> wheres = new ArrayList<>();
    private final MeasureColumns measures;

    private final @Nullable ExportStep export;
    /** If set, it takes the rows that would be counted. */
    @Nullable
    RecordSink exportSink;
    /**
     * Expands syslog's "message repeated N times". Null for other dialects, and if the query uses the field
     * {@code repeats} itself.
     */
    private @Nullable FoldedRecords folded;

    /** The columns of {@link Query#fieldsUsed}. */
    private final List<FieldColumn> used = new ArrayList<>();

    private final @Nullable FeatureCounter features;
    final @Nullable NewestRecords newest;
    private @Nullable Fields fields;

    QueryMapper(TallyTable table, Batch batch, Function<SideFile, Path> sideFiles) {
        this.table = table;
        this.batch = batch;
        query = table.query;
        index = table.queryIndex;
        rejects = new Rejects(batch);
        boolean greps = !query.greps.isEmpty() || !query.vgreps.isEmpty();
        grep = greps ? new LineFilter(compile(query.greps), compile(query.vgreps)) : null;
        notesFields = query.usesNames() && !query.followsFirst;
        blankIsKey = query.keyIsLine() && query.isAboutLines() && query.wheres.isEmpty() && query.by.isEmpty();
        times = new TimeFilter(query);
        periods = new PeriodMaker(query, batch);
        setValues = query.sets == null ? null : new SetValues(query.sets.field);
        keys = new KeyMaker(query, batch);
        for (Condition where : query.wheres) {
            for (Condition conjunct : where.conjuncts()) {
                wheres.add(new ConditionFilter(conjunct, query.listFiles, sideFiles));
            }
        }
        features = query.features == null ? null : new FeatureCounter(query.features, table, sideFiles);
        newest = query.newest ? new NewestRecords(table) : null;
        measures = new MeasureColumns(query, sideFiles);
        export = query.export == null ? null : new ExportStep(query.export);
    }

    private static List<BytePattern> compile(List<String> patterns) {
        List<BytePattern> compiled = new ArrayList<>();
        for (String pattern : patterns) {
            compiled.add(BytePattern.compile(pattern));
        }
        return compiled;
    }

    /** Takes its columns from a new dialect. */
    void bind(Fields fields, QueryMapper first) {
        this.fields = fields;
        used.clear();
        for (String name : query.fieldsUsed()) {
            used.add(fields.column(name));
        }
        needsFormat = false;
        for (FieldColumn column : used) {
            needsFormat |= column.needsFormat();
        }
        boolean repeats =
                fields.isOfSyslog() && !query.fieldsUsed().contains(SyslogScanner.REPEATS) && table.recordSink == null;
        folded = (query.followsFirst ? first.folded != null : repeats) && newest == null
                ? new FoldedRecords(fields.column(SyslogScanner.REPEATS))
                : null;
        times.bind(fields, used);
        for (ConditionFilter where : wheres) {
            where.bind(fields);
        }
        if (features != null) {
            features.bind(fields);
        }
        if (newest != null) {
            fields.parser.readOffsets();
            fields.parser.readNanos();
        }
        keys.bind(fields);
        measures.bind(fields);
        if (export != null) {
            export.bind(fields);
        }
        if (setValues != null) {
            setValues.bind(fields);
        }
    }

    /** Whether it looks at a record's text, and not only at its fields. */
    boolean readsText() {
        return grep != null || query.keyIsLine();
    }

    void begin(Block block, Framing framing) {
        if (grep != null) {
            grep.begin(block.bytes, block.from, block.to, framing.hasQuotedRows());
        }
    }

    /** Starts on a batch, with the step that comes before parsing. */
    void grep(LineCounts counts) {
        rows.selectAll(batch);
        if (grep != null) {
            grep.select(batch.records, rows);
            counts.filtered += batch.size - rows.size;
            counts.notices.greppedOut += batch.size - rows.size;
        }
    }

    void filterAndCount(LineCounts counts) {
        RecordParser parser = requireNonNull(fields).parser;
        fields.notices = counts.notices;
        counted.clear();
        removeUnparsed(parser, counts);
        noteFieldsSeen(counts);
        if (parser.incompleteWarning != null) {
            counts.notices.add(Notices.Kind.INCOMPLETE, parser.incompleteWarning, parser.incomplete.cardinality());
        }
        if (folded == null) {
            filterAndCountParsed(parser, counts);
        } else {
            folded.repeat(rows, rejects, () -> filterAndCountParsed(parser, counts));
        }
        rejects.drainTo(counts);
    }

    private void filterAndCountParsed(RecordParser parser, LineCounts counts) {
        times.select(parser, rows, rejects, counts);
        noteFieldsFilled(counts.notices);
        for (ConditionFilter where : wheres) {
            for (ComparisonFilter part : where.comparisons) {
                rejects.removeMissing(part.comparison.field, part.column(), rows, /* showsLine= */ true);
            }
            int before = rows.size;
            where.select(rows, counts.notices);
            counts.filtered += before - rows.size;
        }
        keys.rejectShortRows(rows, rejects);
        if (setValues != null) {
            setValues.rejectShortRows(rows, rejects);
        }
        measures.read(rows, rejects, counts.notices);
        if (table.recordSink != null) {
            table.recordSink.accept(batch.records, rows);
        } else if (features != null) {
            features.count(rows);
        } else if (newest != null) {
            newest.take(parser, rows);
        } else if (exportSink != null) {
            requireNonNull(export).write(parser, rows, exportSink);
        } else if (query.compare == 0) {
            count(parser, rows, 0, counts);
        } else {
            // The spans may overlap, and then a row counts in both.
            count(parser, times.inSpan(rows, /* earlier= */ true), query.compare, counts);
            count(parser, times.inSpan(rows, /* earlier= */ false), 0, counts);
        }
        counts.counted += rows.size;
        for (int i = 0; isFollowed && i < rows.size; i++) {
            if (counted.size == 0 || counted.rows[counted.size - 1] < rows.rows[i]) {
                counted.add(rows.rows[i]);
            }
        }
    }

    /** Puts into the table what was counted outside it. */
    void finish() {
        if (features != null) {
            features.finish();
        } else if (newest != null) {
            newest.finish();
        }
    }

    /** Counts the rows of the span that is so many seconds earlier. */
    private void count(RecordParser parser, Selection ofSpan, long earlier, LineCounts counts) {
        Column clockPeriods = query.period.isOfClock() ? periods.clockPeriods(parser, ofSpan, earlier) : null;
        KeyColumn rowKeys = keys.keysOf(ofSpan, clockPeriods);
        periods.setDays(parser, ofSpan, earlier, rowKeys.periods, counts);
        if (setValues != null) {
            setValues.addTo(table, rowKeys, ofSpan);
        } else {
            measures.addTo(table, rowKeys, ofSpan, earlier > 0);
        }
    }

    private void removeUnparsed(RecordParser parser, LineCounts counts) {
        if (!blankIsKey && !parser.blanks.isEmpty()) {
            counts.skipped += rows.removeIf(parser.blanks::get);
        }
        if (needsFormat && !parser.misfits.isEmpty()) {
            rejects.removeIf(rows, parser.misfits::get, parser::faultOf);
        }
    }

    /** Notes which fields any line has, so that one which none has is reported, and not counted as a dash. */
    private void noteFieldsSeen(LineCounts counts) {
        if (!notesFields || rows.size == 0 || used.isEmpty()) {
            return;
        }
        counts.scanned = true;
        for (int field = 0; field < used.size(); field++) {
            for (int i = 0; i < rows.size && counts.neverSaw(field); i++) {
                counts.fieldsSeen |= used.get(field).isHeld(rows.rows[i]) ? 1L << field : 0;
            }
        }
    }

    /**
     * Notes which fields have had a value, to warn of one that is always empty. A field is checked only until it has
     * one.
     */
    private void noteFieldsFilled(Notices notices) {
        for (int field = 0; notesFields && rows.size > 0 && field < Math.min(used.size(), Long.SIZE); field++) {
            long bit = 1L << field;
            notices.fieldsTried |= bit;
            if ((notices.fieldsFilled & bit) == 0 && used.get(field).hasAnyValue(rows)) {
                notices.fieldsFilled |= bit;
            }
        }
    }
}
