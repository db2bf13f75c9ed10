package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Reading;
import logtally.core.query.Parsing;
import logtally.mapper.column.FieldColumn;
import logtally.mapper.column.RecordParser;
import logtally.parse.detect.Formats;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;

/** Works out derived fields from values, as one thread of a run does. */
final class Deriving {
    final FieldColumn derived;

    private final Batch batch = new Batch();
    private final RecordParser parser =
            new RecordParser(batch, new Formats(new Parsing.Builder().build(), Reading.DEFAULT).scanner(Dialect.LINES));
    private final Field source = new Field();

    Deriving(Parsing.Builder parsing, String name) {
        derived = ((Derivation.OfField) requireNonNull(fields(parsing).find(name)))
                .create(parser.columnOf(source, false));
    }

    Deriving(String name) {
        this(new Parsing.Builder(), name);
    }

    static DerivedFields fields(Parsing.Builder parsing) {
        return new DerivedFields(parsing.build(), file -> Path.of(file.path));
    }

    /** No value is a dash. The value stands between other bytes, as in a line. */
    String from(String value) {
        Span line = Span.of("7" + value + "7/7:7?7,");
        Block block = new Block();
        block.bytes = Arrays.copyOf(line.bytes, 2 * line.bytes.length);
        block.to = line.to;
        batch.begin(block, 0);
        batch.records.set(batch.size++, 0, line.to);
        source.value.set(batch.bytes(), 1, 1 + value.getBytes(UTF_8).length);
        parser.parse(new Selection().selectAll(batch));
        Span text = derived.texts(new Selection().selectAll(batch)).get(0, new Span());
        assertThat(text.isNone()).isEqualTo(text.toString().equals("-"));
        return text.toString();
    }
}
