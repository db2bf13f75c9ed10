package logtally.parse.csv;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logtally.core.bytes.Span;
import logtally.parse.Tables;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;

/** Commons CSV is the reference. */
class CsvScannerTest {
    private static final List<String> PIECES =
            List.of("x", "a longer stretch of text", "1", "é", ",", ";", "|", "\t", "\"", "\"\"", "\n", "\r\n", " ");
    private static final String DAMAGE = "\"\",;|\n x";

    private final Random random = new Random(1);
    private final Tables csv = new Tables("csv");

    private CSVFormat randomFormat() {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(",;|\t".charAt(random.nextInt(4)))
                .setQuoteMode(random.nextBoolean() ? QuoteMode.ALL : QuoteMode.MINIMAL)
                .setRecordSeparator(random.nextBoolean() ? "\n" : "\r\n")
                .get();
    }

    private String document(CSVFormat format, String[] names) throws IOException {
        StringWriter out = new StringWriter();
        try (CSVPrinter printer = new CSVPrinter(out, format)) {
            printer.printRecord(List.of(names));
            for (int rows = random.nextInt(12); rows > 0; rows--) {
                printer.printRecord(
                        Stream.generate(this::cell).limit(names.length).toList());
            }
        }
        return out.toString();
    }

    private String cell() {
        return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                .limit(random.nextInt(5))
                .collect(joining());
    }

    private String[] names() {
        return IntStream.range(0, random.nextInt(10) == 0 ? 70 : 2 + random.nextInt(5))
                .mapToObj(index -> "c" + index)
                .toArray(String[]::new);
    }

    @Test
    void agreesWithALibrary() throws IOException {
        csv.given = true;
        for (int round = 0; round < 800; round++) {
            CSVFormat format = randomFormat();
            String[] names = names();
            String document = document(format, names);
            List<String> expected = new ArrayList<>();
            try (CSVParser parser = CSVParser.parse(document, format)) {
                for (CSVRecord row : parser) {
                    boolean blank = row.stream().allMatch(cell -> cell.matches(" *"));
                    if (row.getRecordNumber() > 1 && !blank) {
                        expected.add(String.join("|", row.values()));
                    }
                }
            }
            List<String> found = new ArrayList<>(csv.read(document, names));
            // Cells of nothing but spaces make a blank row only where they are not quoted.
            found.removeIf(row -> !expected.contains(row) && row.matches("[ |]*"));
            assertThat(found).as(document).isEqualTo(expected);
        }
    }

    @Test
    void damagedRowsGetOneVerdictWhicheverFieldsAreAskedFor() throws IOException {
        csv.given = true;
        int rejected = 0;
        for (int round = 0; round < 1500; round++) {
            String[] names = names();
            StringBuilder text = new StringBuilder(document(randomFormat(), names) + "x\n");
            int dataStart = text.indexOf("\n") + 1;
            for (int left = 3; left > 0; left--) {
                int at = dataStart + random.nextInt(text.length() - 1 - dataStart);
                text.setCharAt(at, DAMAGE.charAt(random.nextInt(DAMAGE.length())));
            }
            if (!requireNonNull(csv.dialect(text.toString())).names.equals(List.of(names))) {
                continue; // The damage has left no table below the header.
            }
            List<String> verdicts = verdicts(text.toString(), names);
            assertThat(verdicts(text.toString(), names[random.nextInt(names.length)]))
                    .as("%s", text)
                    .isEqualTo(verdicts);
            rejected += (int) verdicts.stream()
                    .filter(verdict -> verdict.contains("quote"))
                    .count();
        }
        assertThat(rejected).isGreaterThan(500);
    }

    private List<String> verdicts(String document, String... names) {
        return csv.read(document, names).stream()
                .map(row -> row.startsWith("!") ? row : "fits")
                .toList();
    }

    @Test
    void endsQuotesWhereTheFramingDoes() {
        CsvCells cells = new CsvCells(',', true);
        for (int round = 0; round < 50_000; round++) {
            Span text = Span.of(random.ints(random.nextInt(12), 0, 6)
                            .mapToObj(index -> "\"\", x\n".substring(index, index + 1))
                            .collect(joining())
                    + "\n");
            int end = cells.framing().endOfRow(text.bytes, 0, text.to);
            if (cells.split(text.bytes, 0, end)) {
                assertThat(end).as("%s", text).isLessThan(text.to);
                // Were a line break within it outside quotes, the row would have ended there.
                for (int at = 0; at < end; at++) {
                    assertThat(text.bytes[at] == '\n' && cells.split(text.bytes, 0, at))
                            .as("%s", text)
                            .isFalse();
                }
            } else if (cells.fault().contains("never closes")) {
                assertThat(end).as("%s", text).isEqualTo(text.to);
            }
        }
    }
}
