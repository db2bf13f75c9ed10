package logtally.mapper;

import static java.util.Objects.requireNonNull;

import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.table.KeyColumn;
import logtally.core.table.TallyTable;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** The values of the field of {@code --overlap} or {@code --cohorts}, on their way into sets. For one thread. */
final class SetValues {
    private final String name;
    private final Selection withValue = new Selection();
    private final Span text = new Span();
    private @Nullable FieldColumn field;
    private @Nullable KeyColumn values;

    SetValues(String name) {
        this.name = name;
    }

    void bind(Fields source) {
        field = source.column(name);
    }

    void rejectShortRows(Selection rows, Rejects rejects) {
        rejects.removeMissing(name, requireNonNull(field), rows, /* showsLine= */ true);
    }

    /** As with {@code distinct}, a row with no value adds none. */
    void addTo(TallyTable table, KeyColumn groups, Selection rows) {
        Column texts = requireNonNull(field).texts(rows);
        if (values == null || values.texts != texts) {
            values = new KeyColumn(texts, false);
        }
        withValue.clear();
        for (int i = 0; i < rows.size; i++) {
            if (Field.hasValue(texts.get(rows.rows[i], text))) {
                withValue.add(rows.rows[i]);
            }
        }
        table.addToSets(groups, values, withValue);
    }
}
