package logtally.mapper;

import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.core.query.Export;
import logtally.core.query.Period;
import logtally.core.result.RecordSink;
import logtally.mapper.bind.Fields;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;

/** The last step of a query that exports: hands each selected row's values to a sink. For one thread. */
final class ExportStep {
    private final Export export;

    private final ColumnType[] types;
    private final FieldColumn[] fields;
    private final Column[] texts;
    private final Span value = new Span();
    private final Decimal number = new Decimal();

    ExportStep(Export export) {
        this.export = export;

        types = export.columns.values().toArray(new ColumnType[0]);
        fields = new FieldColumn[types.length];
        texts = new Column[types.length];
    }

    void bind(Fields source) {
        int index = 0;
        for (String name : export.columns.keySet()) {
            fields[index++] = source.column(name);
        }
        if (export.wantsTime()) {
            source.readTimes();
            source.parser.readOffsets();
            source.parser.readNanos();
        }
    }

    void write(RecordParser parser, Selection rows, RecordSink sink) {
        for (int column = 0; column < fields.length; column++) {
            texts[column] = fields[column].texts(rows);
        }
        boolean hasTimes = export.wantsTime();
        for (int i = 0; i < rows.size; i++) {
            int row = rows.rows[i];
            boolean isDated = hasTimes && parser.seconds[row] != LineTime.NO_TIME;
            for (int column = 0; column < fields.length; column++) {
                if (types[column] == ColumnType.TIME && isDated) {
                    sink.time(parser.seconds[row], parser.nanos[row], parser.offsets[row]);
                } else if (types[column].isNumber() && fields[column].quantity(row, number) == Field.Numeric.NUMBER) {
                    sink.number(number, texts[column].get(row, value));
                } else {
                    sink.text(texts[column].get(row, value));
                }
            }
            sink.endRow(isDated ? (int) Math.floorDiv(parser.seconds[row], Period.SECONDS_PER_DAY) : RecordSink.NO_DAY);
        }
    }
}
