package logtally.formats.write;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import logtally.core.Printable;
import logtally.core.account.Summary;
import logtally.core.measure.Timestamps;
import logtally.core.result.Row;
import logtally.core.result.RowGroup;
import logtally.core.result.RowSink;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Prometheus's text format: a family of gauges for each column of numbers, with the period, the group and the key as labels. A
 * family must be in one piece, so the rows of all but the first wait, on disk if they are many.
 */
final class PrometheusWriter implements RowSink {
    private static final String PREFIX = "logtally_";
    private static final int HELD_BYTES = 256 << 10;

    private final Columns columns;
    private final OutputStream out;
    private final List<String> labels = new ArrayList<>();
    private final List<Family> families = new ArrayList<>();
    private RowGroup group = new RowGroup("", 0, 0);
    private @Nullable Summary summary;

    PrometheusWriter(Columns columns, OutputStream out) throws IOException {
        this.columns = columns;
        this.out = new BufferedOutputStream(out);
        Set<String> taken = new HashSet<>();
        if (columns.period != null) {
            labels.add(uniqueName(columns.period, taken));
        }
        Stream.concat(columns.groups.stream(), columns.keys.stream())
                .forEach(name -> labels.add(uniqueName(name, taken)));
        taken.clear();
        List<String> numbers = new ArrayList<>(columns.measures);
        numbers.add(0, columns.count);
        for (String column : numbers) {
            String name = uniqueName(PREFIX + column, taken);
            String help = "The column " + name.substring(PREFIX.length()) + " of the result";
            families.add(new Family(name, help, families.isEmpty() ? this.out : null));
        }
    }

    /** Names that begin with two underscores are Prometheus's own. */
    private static String uniqueName(String wanted, Set<String> taken) {
        String name = wanted.replaceAll("[^a-zA-Z0-9_]", "_").replaceFirst("^(?=\\d)|^_+", "_");
        String free = name;
        for (int suffix = 2; !taken.add(free); suffix++) {
            free = (name.equals("_") ? "" : name) + "_" + suffix;
        }
        return free;
    }

    @Override
    public void accounts(Summary ofRun) {
        summary = ofRun;
    }

    @Override
    public void begin(RowGroup next) {
        group = next;
    }

    @Override
    public void row(Row row) throws IOException {
        List<byte[]> values = new ArrayList<>();
        if (columns.period != null) {
            values.add(group.period.getBytes(UTF_8));
        }
        values.addAll(group.values);
        values.addAll(row.key);
        StringJoiner series = new StringJoiner(",", "{", "}").setEmptyValue("");
        for (int index = 0; index < labels.size(); index++) {
            series.add(labels.get(index) + "=\"" + escaped(values.get(index)) + "\"");
        }
        for (int index = 0; index < families.size(); index++) {
            String value = index == 0 ? Long.toString(row.count) : row.measures.get(index - 1);
            if (value != null) {
                boolean isTime = index > 0 && columns.times.get(index - 1);
                families.get(index)
                        .add(series.toString(), isTime ? Long.toString(Timestamps.epochSecond(value)) : value);
            }
        }
    }

    /**
     * A byte that is not UTF-8 becomes {@code \xE9}. A literal {@code \x} is escaped too, so that two keys never give
     * the same series.
     */
    private static String escaped(byte[] value) {
        byte[] distinct = new String(value, ISO_8859_1).replace("\\x", "\\x5Cx").getBytes(ISO_8859_1);
        return Printable.decode(distinct, 0, distinct.length)
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n");
    }

    @Override
    public void finish() throws IOException {
        for (Family family : families) {
            family.release(out);
        }
        if (summary != null) {
            writeAccounts(summary);
        }
        out.flush();
    }

    private void writeAccounts(Summary all) throws IOException {
        Family lines = new Family(PREFIX + "lines", "Lines by their fate", out);
        lines.add("{fate=\"counted\"}", Long.toString(all.total.counted));
        lines.add("{fate=\"filtered\"}", Long.toString(all.total.filtered));
        lines.add("{fate=\"rejected\"}", Long.toString(all.total.rejected));
        lines.add("{fate=\"skipped\"}", Long.toString(all.total.skipped));
        new Family(PREFIX + "input_files", "Inputs that were read", out).add("", Long.toString(all.files));
        new Family(PREFIX + "input_bytes", "Their size before unpacking", out).add("", Long.toString(all.bytes));
        new Family(PREFIX + "partial", "1 if part of a damaged input was left unread", out)
                .add("", all.partial ? "1" : "0");
    }

    private static final class Family {
        private final String name;
        private final OutputStream samples;
        private final @Nullable DeferredFileOutputStream held;

        /** With no stream, it holds its samples until {@link #release}. */
        Family(String name, String help, @Nullable OutputStream out) throws IOException {
            this.name = name;
            held = out != null
                    ? null
                    : DeferredFileOutputStream.builder()
                            .setThreshold(HELD_BYTES)
                            .setPrefix(PREFIX)
                            .get();
            samples = out != null ? out : new BufferedOutputStream(held);
            samples.write(("# HELP " + name + " " + help + "\n# TYPE " + name + " gauge\n").getBytes(UTF_8));
        }

        void add(String series, String value) throws IOException {
            samples.write((name + series + " " + value + "\n").getBytes(UTF_8));
        }

        void release(OutputStream out) throws IOException {
            if (held != null) {
                samples.close();
                try {
                    held.writeTo(out);
                } finally {
                    if (!held.isInMemory()) {
                        Files.delete(held.getPath());
                    }
                }
            }
        }
    }
}
