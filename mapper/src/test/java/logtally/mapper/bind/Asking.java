package logtally.mapper.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import logtally.core.batch.Batch;
import logtally.core.batch.Selection;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.query.QueryGroup;
import logtally.core.query.SideFile;
import logtally.parse.detect.Formats;
import logtally.parse.spi.Dialect;

/** One question put to small logs, by way of the detector and the real scanners. */
final class Asking {
    static final String COMBINED =
            "192.0.2.1 - - [10/Mar/2025:10:05:00 +0000] \"GET /u/17?x=1 HTTP/1.1\" 502 9 \"https://example.com/\" \"Googlebot/2.1\"";

    final Query.Builder query = new Query.Builder();

    Asking(String... fields) {
        query.fields.addAll(List.of(fields));
    }

    Asking alias(String name, String field) {
        query.parsing.aliases.put(name, field);
        return this;
    }

    Asking extract(String... extracts) {
        query.parsing.extracts.addAll(List.of(extracts));
        return this;
    }

    Asking format(String logFormat) {
        query.parsing.logFormat = logFormat;
        return this;
    }

    Asking lookup(Path file, String table) throws IOException {
        query.parsing.lookups.add(SideFile.of(Files.writeString(file, table)));
        return this;
    }

    private QueryGroup group() {
        return QueryGroup.of(List.of(query.build())).get(0);
    }

    Detector detector() {
        return new Detector(group(), Reading.DEFAULT, file -> Path.of(file.path));
    }

    static Source source() {
        return new Source("in/host=a/x.log", URI.create("file:/in/host=a/x.log"), 1, 0);
    }

    private static byte[] content(String... lines) {
        return Stream.of(lines).map(line -> line + "\n").collect(joining()).getBytes(UTF_8);
    }

    Dialect dialect(String... lines) {
        Detector detector = detector();
        return detector.dialect(source(), detector.needsHead() ? new Head(content(lines), 0, true, true) : null);
    }

    Fields fields(String... lines) {
        return new Fields(
                group(),
                new Formats(group().parsing, Reading.DEFAULT),
                Dialect.of(dialect(lines).id()),
                file -> Path.of(file.path),
                new Batch());
    }

    /** What {@code look} sees in each line that is no header, as row 0 of a batch. */
    <T> List<T> each(Function<Fields, T> look, String... lines) {
        Fields fields = fields(lines);
        query.fields.forEach(fields::column);
        Block block = new Block();
        block.bytes = Bytes.padded(content(lines));
        block.to = content(lines).length;
        fields.begin(source(), block);
        Batch batch = fields.parser.batch;
        List<T> seen = new ArrayList<>();
        for (int from = 0; from < block.to; ) {
            int to = Bytes.indexOf(block.bytes, from, block.to, '\n');
            if (fields.parser.scanner.isHeader(block.bytes, from, to, from)) {
                fields.parser.scanner.readHeader(block.bytes, from, to);
            } else {
                batch.begin(block, 0);
                batch.records.set(batch.size++, from, to);
                fields.parser.parse(new Selection().selectAll(batch));
                assertThat(fields.parser.misfits.cardinality()).isZero();
                seen.add(look.apply(fields));
            }
            from = to + 1;
        }
        return seen;
    }

    List<String> keys(String... lines) {
        return each(
                fields -> query.fields.stream().map(name -> text(fields, name)).collect(joining(" ")), lines);
    }

    private static String text(Fields fields, String name) {
        Selection rows = new Selection().selectAll(fields.parser.batch);
        return fields.column(name).texts(rows).get(0, new Span()).toString();
    }
}
