package logtally.nightly.query;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import logtally.core.Failure;
import logtally.core.account.Notices;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;
import logtally.job.NoticeWarnings;
import logtally.job.Planner;
import logtally.mapper.StoredValueFilter;
import logtally.nightly.state.Tallies;
import logtally.nightly.state.TallyCursor;
import logtally.nightly.state.TallyStore;
import org.jspecify.annotations.Nullable;

/** Reads only the stored keys that a {@link TallyQuery} names, or whose fields meet its conditions. For one thread. */
final class KeyFilter {
    static final String WHOLE_KEY = "key";

    /** Small, because each of many open days holds a batch. */
    private static final int BATCH_BYTES = 32 << 10;

    private final List<Comparison> comparisons;
    private final List<StoredValueFilter> filters = new ArrayList<>();
    /** For each field of a stored key. */
    private final List<Column> columns = new ArrayList<>();
    /** If the keys or their first field are known: how their lines start, in byte order, so that no others are read. */
    private @Nullable List<Span> starts;

    /** The fields joined by spaces, if a condition asks for {@link #WHOLE_KEY} and no field has that name. */
    private @Nullable Column wholeKeys;

    private long linesKept;
    private final Notices notices = new Notices();
    private final Batch batch = new Batch();
    private final Block block = new Block();
    private final Selection rows = new Selection();
    private final ByteBuilder gathered = new ByteBuilder();
    private final ByteBuilder unescaped = new ByteBuilder();
    private final Span span = new Span();
    private final ShuffleLine view = new ShuffleLine();
    private final int[] lineStarts = new int[Batch.CAPACITY + 1];

    KeyFilter(TallyQuery query) {
        String report = query.report;
        Query.Builder lists = new Query.Builder();
        lists.listFiles.putAll(query.listFiles);
        lists.wheres.addAll(query.wheres);
        Query asked = lists.build();
        comparisons = asked.comparisons();
        if (query.keys != null) {
            starts = query.keys.stream().sorted().map(StoredKeys::startOfLines).collect(toList());
        }
        List<String> names = namesOf(query.definition.query());
        names.forEach(name -> columns.add(new Column(batch)));
        for (Condition condition : asked.wheres) {
            filters.add(new StoredValueFilter(
                    condition, asked, Planner.LOCAL_SIDE_FILES, field -> columnOf(field, names, report, condition)));
            Comparison first = condition.comparisons.get(0);
            if (condition.parts.isEmpty()
                    && names.indexOf(first.field) == 0
                    && starts == null
                    && namesOneValue(first)) {
                ByteBuilder start = new ByteBuilder();
                Keys.escape(Span.of(first.value), start);
                starts = List.of(start.appendByte(names.size() == 1 ? ShuffleLine.TAB : Keys.FIELD_JOINER)
                        .into(new Span()));
            }
        }
    }

    /** What a condition calls each field of a report's keys. A whole line, or what a sed leaves, is {@code key}. */
    static List<String> namesOf(Query stored) {
        List<String> names = new ArrayList<>(stored.by);
        boolean areFields = stored.seds.isEmpty() && !stored.fields.isEmpty();
        names.addAll(areFields ? stored.fields : Collections.nCopies(stored.keyColumns(), WHOLE_KEY));
        return names;
    }

    private Column columnOf(String field, List<String> names, String report, Condition condition) {
        if (names.contains(field)) {
            return columns.get(names.indexOf(field));
        }
        if (!field.equals(WHOLE_KEY) || names.isEmpty()) {
            throw Failure.usage("--where '" + condition + "': " + report + " did not store " + field
                    + (names.isEmpty() ? ", nor any field" : ", only " + String.join(", ", names))
                    + "; ask the logs, or add a report with that field");
        }
        wholeKeys = wholeKeys != null ? wholeKeys : new Column(batch);
        return wholeKeys;
    }

    /** Whether only one text can meet the condition. An upstream's status may be a list, and a level equals all of its class. */
    private static boolean namesOneValue(Comparison condition) {
        return condition.operator == Comparison.Operator.EQUALS
                && condition.levelClasses().isEmpty()
                && !condition.field.toLowerCase(Locale.ROOT).contains("upstream");
    }

    LineCursor read(TallyStore store, Tallies tallies, byte[] prefix) {
        TallyCursor all = store.read(tallies, prefix);
        LineCursor lines = starts == null ? all : all.startingWith(starts);
        return filters.isEmpty() ? lines : new Filtered(lines, prefix.length);
    }

    /** How many of so many stored lines met the conditions, once all are read. */
    long linesKeptOf(long stored) {
        return filters.isEmpty() ? stored : Math.min(stored, linesKept);
    }

    /** Warns where the keys read so far suggest that a condition does not ask what its author meant. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Comparison condition : comparisons) {
            String subject = condition.toString();
            String meant = NoticeWarnings.meant(condition, notices);
            if (notices.lines(Notices.Kind.TEXT, subject) > 0) {
                warnings.add("'" + subject + "' compares numbers, but some keys have text there, such as '"
                        + notices.example(subject) + "'");
            }
            if (meant != null && notices.lines(Notices.Kind.EQUAL, subject) == 0) {
                warnings.add(
                        "'" + subject + "' compares text, and no key has that text; did you mean '" + meant + "'?");
            }
        }
        return warnings;
    }

    /** Filters the next batch of lines, and appends those that pass to {@code kept}. False at the end of the lines. */
    private boolean filterBatch(LineCursor lines, int prefixLength, ByteBuilder kept) throws IOException {
        gathered.clear();
        int size = 0;
        while (size < Batch.CAPACITY && gathered.length() < BATCH_BYTES) {
            Span line = lines.next();
            if (line == null) {
                break;
            }
            lineStarts[++size] = gathered.append(line).appendByte('\n').length();
        }
        block.bytes = gathered.bytes();
        block.to = gathered.length();
        batch.begin(block, 0);
        batch.size = size;
        for (int row = 0; row < size; row++) {
            splitKey(row, lineStarts[row] + prefixLength);
        }
        rows.selectAll(batch);
        filters.forEach(filter -> filter.select(rows, notices));
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            kept.append(block.bytes, lineStarts[row], lineStarts[row + 1]);
            linesKept += view.set(span.set(block.bytes, lineStarts[row], lineStarts[row + 1] - 1))
                    .count();
        }
        return size > 0;
    }

    private void splitKey(int row, int keyStart) {
        byte[] bytes = block.bytes;
        int keyEnd = Bytes.indexOf(bytes, keyStart, block.to, ShuffleLine.TAB);
        int from = keyStart;
        for (int field = 0; field < columns.size(); field++) {
            int to = field + 1 == columns.size() ? keyEnd : Keys.endOfField(bytes, from, keyEnd);
            if (Keys.needsEscape(span.set(bytes, from, to))) {
                Keys.unescapeField(bytes, from, to, unescaped.clear());
                columns.get(field).set(row, unescaped.into(span));
            } else {
                columns.get(field).set(row, from, to);
            }
            from = to + 1;
        }
        if (wholeKeys != null) {
            joinFields(row, wholeKeys);
        }
    }

    private void joinFields(int row, Column into) {
        if (columns.size() == 1) {
            into.set(row, columns.get(0).from[row], columns.get(0).to[row]);
            return;
        }
        unescaped.clear();
        columns.forEach(field -> unescaped.append(field.get(row, span)).appendByte(' '));
        into.set(row, span.set(unescaped.bytes(), 0, unescaped.length() - 1));
    }

    private final class Filtered implements LineCursor {
        private final LineCursor lines;
        private final int prefixLength;
        private final ByteBuilder kept = new ByteBuilder();
        private final Span line = new Span();
        private int at;

        Filtered(LineCursor lines, int prefixLength) {
            this.lines = lines;
            this.prefixLength = prefixLength;
        }

        @Override
        public @Nullable Span next() throws IOException {
            while (at == kept.length()) {
                at = 0;
                if (!filterBatch(lines, prefixLength, kept.clear())) {
                    return null;
                }
            }
            line.set(kept.bytes(), at, Bytes.indexOf(kept.bytes(), at, kept.length(), '\n'));
            at = line.to + 1;
            return line;
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
