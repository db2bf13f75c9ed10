package logtally.core.table;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Hash;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineInput;

/**
 * Measures the Misra-Gries summary behind {@code --approx} against {@link CountMin} at equal memory, in one pass over
 * a log, and prints a Markdown table. Arguments: the log, then the numbers of fields split on spaces.
 */
public final class ApproxComparison {
    private static final int[] MEMORY_KIB = {64, 1024, 16 << 10};
    /** Keys are copied out in batches, so that the clock is read seldom and times no parsing. */
    private static final int BATCH = 1 << 18;

    private static final class Contender {
        final String label;
        final Consumer<Span> add;
        final Supplier<Map<String, Long>> counts;
        final LongSupplier bound;
        long cpuNanos;

        Contender(String label, Consumer<Span> add, Supplier<Map<String, Long>> counts, LongSupplier bound) {
            this.label = label;
            this.add = add;
            this.counts = counts;
            this.bound = bound;
        }
    }

    private final int field;
    private final KeyTable truth = new KeyTable(new Hash(2));
    private final List<Contender> contenders = new ArrayList<>();
    private final ByteBuilder keys = new ByteBuilder();
    private final int[] ends = new int[BATCH + 1];
    private int batched;

    private ApproxComparison(int field) {
        this.field = field;
        for (int kib : MEMORY_KIB) {
            CountMin sketch = new CountMin(kib << 10);
            contenders.add(misraGries(kib));
            contenders.add(new Contender(kib + " KiB | Count-Min", sketch::add, sketch::counts, sketch::bound));
        }
    }

    private static Contender misraGries(int kib) {
        KeyTable table = new KeyTable(new Hash(1));
        HeavyHitters summary = new HeavyHitters();
        Consumer<Span> add = key -> {
            count(table, key);
            if (table.retainedBytes() > kib * 1024L) {
                summary.thin(table);
            }
        };
        return new Contender(kib + " KiB | Misra-Gries", add, () -> countsOf(table), summary::error);
    }

    private static void count(KeyTable table, Span key) {
        int address = table.entryOf(0, key);
        table.entries.setPayload(address, table.entries.payload(address) + 1);
    }

    private static Map<String, Long> countsOf(KeyTable table) {
        Map<String, Long> counts = new HashMap<>();
        for (long slot : Arrays.copyOf(table.compactSlots(), table.size())) {
            counts.put(table.entries.key((int) slot, new Span()).toString(), table.entries.payload((int) slot));
        }
        return counts;
    }

    public static void main(String[] args) throws IOException {
        List<ApproxComparison> fields = Stream.of(args)
                .skip(1)
                .map(number -> new ApproxComparison(Integer.parseInt(number)))
                .toList();
        try (LineCursor lines = new LineInput(Files.newInputStream(Path.of(args[0])))) {
            lines.drainTo(line -> fields.forEach(comparison -> comparison.take(line)));
        }
        System.out.println("| field | memory | method | top 10 | top 100 | largest error | bound | CPU ms |");
        System.out.println("|---|---|---|---|---|---|---|---|");
        fields.forEach(ApproxComparison::print);
    }

    private void take(Span line) {
        int from = line.from;
        for (int i = 1; i < field; i++) {
            from = Math.min(Bytes.indexOf(line.bytes, from, line.to, ' ') + 1, line.to);
        }
        keys.append(line.bytes, from, Bytes.indexOf(line.bytes, from, line.to, ' '));
        ends[++batched] = keys.length();
        if (batched == BATCH) {
            flush();
        }
    }

    private void flush() {
        replay(key -> count(truth, key));
        contenders.forEach(contender -> contender.cpuNanos += replay(contender.add));
        keys.clear();
        batched = 0;
    }

    /** Returns the CPU time taken. */
    private long replay(Consumer<Span> add) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Span key = new Span();
        for (int i = 0; i < batched; i++) {
            add.accept(key.set(keys.bytes(), ends[i], ends[i + 1]));
        }
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
    }

    private void print() {
        flush();
        Map<String, Long> exact = countsOf(truth);
        List<String> best = topHundred(exact);
        for (Contender contender : contenders) {
            Map<String, Long> counts = contender.counts.get();
            List<String> found = topHundred(counts);
            long largestError = found.stream()
                    .mapToLong(key -> Math.abs(counts.getOrDefault(key, 0L) - exact.getOrDefault(key, 0L)))
                    .max()
                    .orElse(0);
            System.out.printf(
                    Locale.ROOT,
                    "| %d | %s | %d | %d | %,d | %,d | %,d |%n",
                    field,
                    contender.label,
                    recall(best, found, 10),
                    recall(best, found, 100),
                    largestError,
                    contender.bound.getAsLong(),
                    contender.cpuNanos / 1_000_000);
        }
        System.err.printf(
                Locale.ROOT,
                "field %d: %,d keys; the last of the top 100 has %,d lines%n",
                field,
                exact.size(),
                exact.get(best.get(best.size() - 1)));
    }

    private static List<String> topHundred(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(100)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static long recall(List<String> best, List<String> found, int top) {
        return found.stream()
                .limit(top)
                .filter(best.subList(0, Math.min(top, best.size()))::contains)
                .count();
    }
}
