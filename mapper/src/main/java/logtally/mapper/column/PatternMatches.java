package logtally.mapper.column;

import java.util.ArrayList;
import java.util.List;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.batch.ValueCodes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** The columns of a pattern's groups in another column. A row is searched once for all of them. */
public final class PatternMatches {
    private final FieldColumn source;
    private final ByteMatcher matcher;
    private final DoneRows searched;
    private final List<GroupColumn> groups = new ArrayList<>();
    private final Span text = new Span();

    public PatternMatches(FieldColumn source, BytePattern pattern) {
        this.source = source;
        matcher = pattern.matcher();
        searched = new DoneRows(source.values.batch);
    }

    /** Where the group has no value, {@code otherwise} may give one. Called before the first batch. */
    public FieldColumn group(int number, @Nullable FieldColumn otherwise) {
        GroupColumn group = new GroupColumn(number, otherwise);
        groups.add(group);
        return group;
    }

    private void search(Selection wanted) {
        Selection rows = searched.claim(wanted);
        Column texts = source.texts(rows);
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            boolean found = !texts.get(row, text).isNone() && matcher.find(text.bytes, text.from, text.to, text.from);
            for (int index = 0; index < groups.size(); index++) {
                groups.get(index).take(row, found);
            }
        }
    }

    private final class GroupColumn extends FieldColumn {
        private final int number;
        private final @Nullable FieldColumn otherwise;
        private final Selection unmatched = new Selection();
        private final Field plain = new Field();
        private final Span cell = new Span();

        GroupColumn(int number, @Nullable FieldColumn otherwise) {
            super(source.values.batch);
            this.number = number;
            this.otherwise = otherwise;
        }

        void take(int row, boolean found) {
            int start = found ? matcher.start(number) : -1;
            byte[] bytes = values.batch.bytes();
            values.set(row, start < 0 ? cell.setNone() : Values.set(cell, bytes, start, matcher.end(number)));
        }

        @Override
        public @Nullable ValueCodes codes() {
            return otherwise == null ? source.codes() : null;
        }

        @Override
        protected void fill(Selection rows) {
            search(rows);
            if (otherwise != null) {
                fillUnmatched(rows, otherwise);
            }
        }

        private void fillUnmatched(Selection rows, FieldColumn other) {
            unmatched.clear();
            for (int i = 0; i < rows.size; i++) {
                if (values.get(rows.rows[i], cell).isNone()) {
                    unmatched.add(rows.rows[i]);
                }
            }
            Column texts = other.texts(unmatched);
            for (int i = 0; i < unmatched.size; i++) {
                values.set(unmatched.rows[i], texts.get(unmatched.rows[i], cell));
            }
        }

        @Override
        public Field.Numeric number(int row, Decimal into) {
            return plain.number(values.get(row, cell), into);
        }

        @Override
        public boolean isHeld(int row) {
            return source.isHeld(row) || (otherwise != null && otherwise.isHeld(row));
        }

        @Override
        public boolean isAlwaysHeld() {
            return source.isAlwaysHeld() || (otherwise != null && otherwise.isAlwaysHeld());
        }

        @Override
        public boolean needsTime(int row) {
            return source.needsTime(row) || (otherwise != null && otherwise.needsTime(row));
        }

        @Override
        public boolean mayNeedTime() {
            return source.mayNeedTime() || (otherwise != null && otherwise.mayNeedTime());
        }

        @Override
        public boolean needsFormat() {
            return source.needsFormat() || (otherwise != null && otherwise.needsFormat());
        }
    }
}
