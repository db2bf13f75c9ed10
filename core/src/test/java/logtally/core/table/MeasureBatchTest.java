package logtally.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.measure.Accumulator;
import logtally.core.measure.Decimal;
import logtally.core.measure.MeasureKind;
import logtally.core.measure.Tally;
import logtally.core.measure.Uniques;
import logtally.core.query.Measure;
import logtally.core.query.Query;
import logtally.core.shuffle.KeyOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeasureBatchTest {
    private static final List<Measure> MEASURES = Measure.parseList("sum:x,uniques:x,p50:x,max:x,rate:x=1");

    private final Random random = new Random(1);
    private final OneRow row = new OneRow();

    @ParameterizedTest
    @ValueSource(ints = {1, 30, 5000})
    void linesHeldBackGiveTheTalliesOfLinesAddedOneByOne(int keys) throws IOException {
        Query.Builder builder = new Query.Builder();
        builder.measures.addAll(MEASURES);
        Query query = builder.build();
        TallyTable table = new TallyTable(0, query, new Hash(keys));
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 7; i++) {
                add(values(query), "forgotten", table);
            }
            table.clear();

            Map<String, Tally> plain = new TreeMap<>();
            for (int i = 0; i < 20_000; i++) {
                String key = "k".repeat(random.nextInt(100) == 0 ? 600 : 1) + random.nextInt(keys);
                Span[] values = values(query);
                add(values, key, table);
                add(values, plain.computeIfAbsent(key, unused -> new Tally(Measure.kindsOf(query.measures))));
            }

            List<String> lines = new ArrayList<>();
            table.sortedParts(1, KeyOrder.PLAIN).get(0).drainTo(line -> lines.add(line.toString()));
            table.clear();
            assertThat(lines).isEqualTo(linesOf(plain));
        }
    }

    /** Some are absent, and some fit no word. */
    private Span[] values(Query query) {
        Span[] values = new Span[query.measures.size()];
        for (int i = 0; i < values.length; i++) {
            if (random.nextInt(10) > 0) {
                values[i] = Span.of("9".repeat(random.nextInt(5000) == 0 ? 25 : 0) + random.nextInt(100_000) + ".5");
            }
        }
        return values;
    }

    private static boolean isNumber(int measure) {
        return MEASURES.get(measure).kind.input == MeasureKind.Input.NUMBER;
    }

    private static Decimal numberOf(Span text) {
        Decimal number = new Decimal();
        assertThat(number.parse(text)).isTrue();
        return number;
    }

    private void add(Span[] values, String key, TallyTable table) {
        long[] words = new long[values.length];
        for (int i = 0; i < words.length; i++) {
            if (values[i] != null) {
                words[i] = isNumber(i) ? numberOf(values[i]).toWord(Accumulator.ABSENT) : Uniques.hashOf(values[i]);
            }
        }
        row.add(table, 0, Span.of(key), words);
        for (int i = 0; i < words.length; i++) {
            if (values[i] != null && words[i] == Accumulator.ABSENT) {
                table.addLargeNumber(0, i, numberOf(values[i]));
            }
        }
    }

    private static void add(Span[] values, Tally tally) {
        tally.count++;
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null && isNumber(i)) {
                tally.slot(i).add(numberOf(values[i]));
            } else if (values[i] != null) {
                tally.slot(i).addAll(new long[] {Uniques.hashOf(values[i])}, 1);
            }
        }
    }

    private static List<String> linesOf(Map<String, Tally> tallies) {
        List<String> lines = new ArrayList<>();
        tallies.forEach((key, tally) -> {
            ByteBuilder line = new ByteBuilder().append("0\tall\t" + key + "\t\t");
            tally.encode(line);
            lines.add(line.toString());
        });
        return lines;
    }
}
