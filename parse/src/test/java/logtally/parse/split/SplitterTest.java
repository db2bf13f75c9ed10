package logtally.parse.split;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logtally.core.batch.Batch;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitterTest {
    private static final Pattern QUOTED_FIELD =
            Pattern.compile("\\G[ \t]*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|([^ \t\"][^ \t]*))");

    @Test
    void wordsAtATimeAgreeWithPlainSplitting() {
        Random random = new Random(1);
        Parsing.Builder quoted = new Parsing.Builder();
        quoted.quoted = true;
        for (int round = 0; round < 20_000; round++) {
            String line = random.ints(random.nextInt(50), 0, 11)
                    .mapToObj(i -> "\u0001\u00A0aa!é  \t\"\\".substring(i, i + 1))
                    .collect(joining());
            List<Integer> numbers = random.ints(3, 1, 9).boxed().toList();

            check(
                    new Parsing.Builder(),
                    line,
                    numbers,
                    Stream.of(line.split("[ \t]", -1))
                            .filter(word -> !word.isEmpty())
                            .toList());
            check(
                    quoted,
                    line,
                    numbers,
                    QUOTED_FIELD
                            .matcher(line)
                            .results()
                            .map(match -> match.group(match.group(1) != null ? 1 : 2))
                            .toList());
        }
    }

    @Test
    void extractingAColumnAgreesWithScanning() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            Splitter scanner = Splitter.of(new Parsing.Builder().build());
            Field field = scanner.field(Integer.toString(1 + random.nextInt(8)));
            Span text = Span.of(random.ints(200, 0, 8)
                    .mapToObj(i -> "\u0001aaaé  \t".substring(i, i + 1))
                    .collect(joining()));
            Block block = new Block();
            block.bytes = text.bytes;
            block.to = text.to;
            Batch batch = new Batch();
            batch.begin(block, 0);
            List<String> expected = new ArrayList<>();
            List<Integer> tooShort = new ArrayList<>();
            for (int from = 0; from < 100; from += 5) {
                int to = from + random.nextInt(50);
                batch.records.set(batch.size++, from, to);
                scanner.scan(text.bytes, from, to);
                if (field.missing) {
                    tooShort.add(batch.size - 1);
                } else {
                    expected.add(field.value.from + "-" + field.value.to);
                }
            }
            Column texts = new Column(batch);
            Selection rows = new Selection().selectAll(batch);
            scanner.extractColumn(field, rows, texts);
            assertThat(IntStream.range(0, batch.size)
                            .filter(row -> !tooShort.contains(row))
                            .mapToObj(row -> texts.from[row] + "-" + texts.to[row])
                            .toList())
                    .isEqualTo(expected);
            assertThat(IntStream.of(rows.rows).limit(rows.size).boxed().toList())
                    .isEqualTo(tooShort);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                ",#a,,b,#a||b|",
                ",#,a#|a",
                "'[,;]+'#a;;b#a|b",
                "''#aéb#a|é|b",
                "x*#axxb#a|b",
                "x*#ax#a|",
                "$#ab#ab"
            })
    void aPatternSplitsAsInGo(String separator, String line, String fields) {
        Parsing.Builder parsing = new Parsing.Builder();
        parsing.separator = separator;
        check(parsing, line, List.of(5, 4, 3, 2, 1), List.of(fields.split("\\|", -1)));
    }

    private static void check(Parsing.Builder parsing, String line, List<Integer> numbers, List<String> expected) {
        Splitter scanner = Splitter.of(parsing.build());
        List<Field> fields =
                numbers.stream().map(number -> scanner.field(number.toString())).toList();
        Span padded = Span.of("x" + line + "\"y z");
        scanner.scan(padded.bytes, 1, padded.to - 4);
        assertThat(fields.stream()
                        .map(field -> field.missing ? "none" : field.text().toString())
                        .toList())
                .as(line)
                .isEqualTo(numbers.stream()
                        .map(number -> number > expected.size() ? "none" : expected.get(number - 1))
                        .toList());
    }
}
