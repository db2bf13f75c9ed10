package logtally.mapper;

import java.util.ArrayList;
import java.util.List;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.ResultsByCode;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.query.Substitution;
import logtally.core.shuffle.Keys;
import logtally.core.table.KeyColumn;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.JoinedCodes;
import logtally.mapper.column.Memo;
import logtally.pattern.BytePattern;
import logtally.pattern.Replacer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a query's keys from the columns of its fields, or from whole records. A period of the clock and the fields of
 * {@code --by} lead the key. For one thread.
 */
final class KeyMaker {
    private final Query query;
    private final Batch batch;
    /** The fields of {@code --by}, and then those of the key. */
    private final List<String> names = new ArrayList<>();

    private final List<FieldColumn> fields = new ArrayList<>();
    /** What the key is made of, less its group: a column for each field, or just the records. */
    private final Column[] parts;
    /** What is joined: the group's columns, and then the parts or what the seds made of them. */
    private final Column[] columns;

    private final List<Replacer> seds = new ArrayList<>();
    private final @Nullable Memo editor;
    private final Column edited;
    private final ByteBuilder[] steps = {new ByteBuilder(), new ByteBuilder()};
    private final ByteBuilder joined = new ByteBuilder();
    private final Span part = new Span();
    private final Span step = new Span();
    private final JoinedCodes joinedCodes = new JoinedCodes();
    private final ResultsByCode keysByCode = new ResultsByCode();
    private KeyColumn keys;

    KeyMaker(Query query, Batch batch) {
        this.query = query;
        this.batch = batch;
        names.addAll(query.by);
        names.addAll(query.fields);
        parts = query.keyIsLine() ? new Column[] {batch.records} : new Column[query.fields.size()];
        columns = new Column[query.groupColumns() + query.keyColumns()];
        for (Substitution sed : query.seds) {
            seds.add(new Replacer(BytePattern.compile(sed.pattern), sed.template));
        }
        editor = seds.isEmpty() ? null : new Memo(this::edit);
        edited = new Column(batch);
        keys = new KeyColumn(new Column(batch), true);
    }

    void bind(Fields source) {
        fields.clear();
        for (String name : names) {
            fields.add(source.column(name));
        }
    }

    void rejectShortRows(Selection rows, Rejects rejects) {
        for (int i = 0; i < fields.size(); i++) {
            rejects.removeMissing(names.get(i), fields.get(i), rows, /* showsLine= */ true);
        }
    }

    KeyColumn keysOf(Selection rows, @Nullable Column clockPeriods) {
        int next = 0;
        if (clockPeriods != null) {
            columns[next++] = clockPeriods;
        }
        for (int i = 0; i < fields.size(); i++) {
            if (i < query.by.size()) {
                columns[next++] = fields.get(i).texts(rows);
            } else {
                parts[i - query.by.size()] = fields.get(i).texts(rows);
            }
        }
        if (editor == null) {
            System.arraycopy(parts, 0, columns, next, parts.length);
        } else {
            columns[next] = editAll(editor, rows);
        }
        if (columns.length != 1) {
            joinByCode(rows);
        } else if (keys.texts != columns[0]) {
            keys = new KeyColumn(columns[0], false); // A lone field is counted where it stands.
        }
        return keys;
    }

    private Column editAll(Memo memo, Selection rows) {
        for (int i = 0; i < rows.size; i++) {
            edited.set(rows.rows[i], memo.apply(text(rows.rows[i])));
        }
        return edited;
    }

    private void joinByCode(Selection rows) {
        ValueCodes codes = columns.length == 0 ? null : joinedCodes.of(columns, rows);
        keys.texts.codes = codes;
        joinAll(codes == null ? rows : keysByCode.unknown(batch, codes, rows));
        if (codes != null) {
            keysByCode.spread(keys.texts, rows);
        }
    }

    private void joinAll(Selection rows) {
        ByteBuilder out = batch.arena;
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            int start = out.length();
            if (!joinPlain(row, out)) {
                for (int field = 0; field < columns.length; field++) {
                    Keys.escape(columns[field].get(row, part), field == 0 ? out : out.appendByte(Keys.FIELD_JOINER));
                }
            }
            keys.texts.set(row, start, out.length());
        }
    }

    /** Appends the row's key, unless a field needs an escape. Fields are short, so whole words beat a search and a copy. */
    private boolean joinPlain(int row, ByteBuilder arena) {
        int end = arena.length();
        int size = 0;
        for (Column column : columns) {
            size += column.to[row] - column.from[row] + 1;
        }
        byte[] bytes = arena.reserve(size);
        for (Column column : columns) {
            if (!Keys.copyPlain(bytes, column.from[row], column.to[row], end)) {
                return false;
            }
            end += column.to[row] - column.from[row];
            bytes[end++] = Keys.FIELD_JOINER;
        }
        arena.setLength(Math.max(arena.length(), end - 1));
        return true;
    }

    /** The fields of a row that has a key, joined by a space, as a sed sees them. */
    Span text(int row) {
        if (parts.length == 1) {
            return parts[0].get(row, part);
        }
        joined.clear();
        for (int field = 0; field < parts.length; field++) {
            (field == 0 ? joined : joined.appendByte(' ')).append(parts[field].get(row, part));
        }
        return joined.into(part);
    }

    Span applySeds(Span text) {
        step.set(text);
        for (int i = 0; i < seds.size(); i++) {
            ByteBuilder out = steps[i % 2].clear();
            seds.get(i).replaceAll(step.bytes, step.from, step.to, out);
            out.into(step);
        }
        return step;
    }

    private boolean edit(Span text, ByteBuilder key) {
        key.append(applySeds(text));
        return true;
    }
}
