package logtally.core.measure;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.query.Measure;

/** Builds tallies as a mapper does, from values as text. */
final class Tallies {
    private Tallies() {}

    static Tally of(String measures, List<String> values) {
        Tally tally = new Tally(Measure.kindsOf(Measure.parseList(measures)));
        values.forEach(text -> add(tally, Measure.parseList(measures).size(), text));
        return tally;
    }

    static Tally of(String measure, String... values) {
        return of(measure, List.of(values));
    }

    static void add(Tally tally, int slots, String text) {
        tally.count++;
        for (int slot = 0; slot < slots; slot++) {
            Accumulator accumulator = tally.slot(slot);
            Decimal number = new Decimal();
            if (accumulator instanceof Uniques || accumulator instanceof Hits) {
                accumulator.addAll(new long[] {accumulator instanceof Hits ? 1 : Uniques.hashOf(Span.of(text))}, 1);
            } else {
                accumulator.add(number.parse(Span.of(text)) ? number : new Decimal());
            }
        }
    }

    static String encode(Tally tally) {
        ByteBuilder out = new ByteBuilder();
        tally.encode(out);
        return out.toString();
    }

    /** Decodes as a combiner does, with no query, from the middle of an array. */
    static Tally decode(String encoded) {
        Span line = Span.of("9" + encoded + "9,9");
        Tally tally = new Tally(Tally.kindsOf(line.bytes, 1, line.to - 3));
        tally.merge(line.bytes, 1, line.to - 3);
        return tally;
    }

    /** The first measure, as it prints. */
    static String result(Tally tally, String measure) {
        BigDecimal result = Measure.parse(measure).resultOf(tally.slot(0), tally.count);
        return result == null ? "-" : Decimal.format(result);
    }

    static String result(String measure, String... values) {
        return result(of(measure, values), measure);
    }

    /** A number in any of the spellings and sizes that a log may hold. */
    static String anyNumber(Random random) {
        String sign = random.nextInt(4) == 0 ? "-" : "";
        return sign
                + switch (random.nextInt(8)) {
                    case 0 -> "0." + "0".repeat(random.nextInt(30));
                    case 1 -> random.nextInt(100) + "." + random.nextInt(100) + "0".repeat(random.nextInt(25));
                    case 2 -> Long.toString(Long.MAX_VALUE - random.nextInt(3));
                    case 3 -> Double.toString(random.nextDouble());
                    case 4 -> random.nextInt(1000) + "e" + (random.nextInt(801) - 400);
                    case 5 ->
                        new BigDecimal(new BigInteger(random.nextInt(90), random), random.nextInt(25)).toPlainString();
                    case 6 -> "9".repeat(1 + random.nextInt(20));
                    default -> Integer.toString(random.nextInt(100_000));
                };
    }
}
