package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** The files that {@code scripts/write-test-tables.py} made, and ways to question and to alter them. */
final class Tables {
    static final Path DIRECTORY = Path.of(System.getProperty("logtally.checkout"), "cli/src/test/resources/tables");

    /** The rows that every file called {@code rows-*} holds. */
    static final Path AS_JSON = DIRECTORY.resolve("rows.jsonl");

    /** It has four row groups of 60 rows, with statistics and checksums. */
    static final Path PARQUET = DIRECTORY.resolve("rows-pyarrow-snappy.parquet");

    private static final int TAIL_BYTES = 8;

    private Tables() {}

    /** The words are parted by blanks, and a {@code ·} is a blank inside one. */
    static CommandResult run(String words, Object... more) {
        Stream<String> first = Stream.of(words.split(" ")).map(word -> word.replace('·', ' '));
        return CommandResult.with(
                "", Stream.concat(first, Stream.of(more).map(Object::toString)).toArray(String[]::new));
    }

    /** Standard output, of a run that must succeed. */
    static String answer(String words, Object... more) {
        CommandResult result = run(words, more);
        assertThat(result.status())
                .as("%s %s: %s", words, List.of(more), result.err())
                .isZero();
        return result.out();
    }

    static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(file -> file.getFileName().toString().startsWith("part"))
                    .sorted()
                    .toList();
        }
    }

    static FileMetaData footerOf(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, startOfFooter(bytes), bytes.length));
    }

    /** The columns of a flat file, as in {@code status:INT64}. */
    static List<String> schemaOf(Path file) throws IOException {
        return footerOf(file).schema.stream()
                .skip(1)
                .map(column -> column.name + ":" + (column.isSetConverted_type() ? column.converted_type : column.type))
                .toList();
    }

    private static int startOfFooter(byte[] file) {
        int end = file.length - TAIL_BYTES;
        return end - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    }

    static Path copyWithFooter(Path file, Consumer<FileMetaData> edit, Path copy) throws IOException {
        FileMetaData footer = footerOf(file);
        edit.accept(footer);
        byte[] bytes = Files.readAllBytes(file);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, startOfFooter(bytes));
        Util.writeFileMetaData(footer, out);
        out.write(littleEndian(out.size() - startOfFooter(bytes)), 0, Integer.BYTES);
        out.write(bytes, 0, Integer.BYTES);
        return Files.write(copy, out.toByteArray());
    }

    static byte[] littleEndian(long bits) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(bits)
                .array();
    }

    /** Overwrites some chunks of the file, so that a run which reads one of them fails. */
    static void ruin(Path file, Stream<ColumnMetaData> chunks) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        chunks.forEach(chunk -> {
            int start =
                    (int) (chunk.dictionary_page_offset > 0 ? chunk.dictionary_page_offset : chunk.data_page_offset);
            Arrays.fill(bytes, start, start + (int) chunk.total_compressed_size, (byte) 0);
        });
        Files.write(file, bytes);
    }
}
