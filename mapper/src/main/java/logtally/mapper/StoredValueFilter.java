package logtally.mapper;

import java.nio.file.Path;
import java.util.function.Function;
import logtally.core.account.Notices;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.measure.Decimal;
import logtally.core.query.Condition;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.expression.ColumnSource;
import logtally.mapper.expression.ConditionFilter;
import logtally.parse.spi.Field;

/** Tries a {@link Condition} on values that come from no record, such as the fields of stored keys. For one thread. */
public final class StoredValueFilter {
    private final ConditionFilter filter;

    /** The caller sets the columns of the condition's fields for the rows of each batch. */
    public StoredValueFilter(
            Condition condition, Query query, Function<SideFile, Path> sideFiles, Function<String, Column> columns) {
        filter = new ConditionFilter(condition, query.listFiles, sideFiles);
        filter.bind(new ColumnSource() {
            @Override
            public FieldColumn column(String name) {
                return new GivenColumn(columns.apply(name));
            }

            @Override
            public FieldColumn comparedColumn(String name) {
                return Fields.compared(name, column(name));
            }
        });
    }

    /** Narrows the selection to the rows that meet the condition. */
    public void select(Selection rows, Notices notices) {
        filter.select(rows, notices);
    }

    private static final class GivenColumn extends FieldColumn {
        private final Column given;
        private final Field plain = new Field();

        GivenColumn(Column given) {
            super(given.batch);
            this.given = given;
        }

        @Override
        protected void fill(Selection rows) {
            for (int i = 0; i < rows.size; i++) {
                values.set(rows.rows[i], given.from[rows.rows[i]], given.to[rows.rows[i]]);
            }
        }

        @Override
        public Field.Numeric number(int row, Decimal into) {
            return plain.number(values.get(row, text), into);
        }
    }
}
