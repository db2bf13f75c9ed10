package logtally.job;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import logtally.core.Printable;
import logtally.core.batch.Column;
import logtally.core.batch.Selection;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Hash;
import logtally.core.input.Slice;
import logtally.core.query.Export;
import logtally.formats.read.SourceReader;
import logtally.formats.write.RowEncoder;
import logtally.mapper.BlockMapper;

/** {@code --lines} and {@code export}: puts each slice through the mapper in turn, and prints the records that it would count. */
public final class MatchingLines {
    private final BlockMapper mapper;
    private final boolean terminal;
    private final OutputStream out;
    private final ByteBuilder pending = new ByteBuilder();

    /** On a terminal, control bytes are shown as escapes. */
    public MatchingLines(Plan plan, boolean terminal, OutputStream out) {
        this.terminal = terminal;
        this.out = out;
        mapper = new BlockMapper(plan.queries, plan.reading, Planner.LOCAL_SIDE_FILES, new Hash(0));
        Export export = plan.queries.get(0).export;
        if (export == null) {
            mapper.tables().get(0).recordSink = this::add;
        } else {
            RowEncoder rows = RowEncoder.of(export, (day, row) -> pending.append(row.bytes(), 0, row.length()));
            pending.append(rows.header());
            mapper.exportTo(rows);
        }
    }

    /**
     * Takes the plan, or a part of it, and returns what became of the lines. Each block is printed at once, since its
     * input may be a slow pipe.
     */
    public SliceCounts print(Plan plan, SourceReader reader) throws IOException {
        List<Slice> slices = plan.mapAll(
                reader,
                (slice, block) -> {
                    mapper.map(slice, block);
                    flush();
                },
                mapper::endSlice);
        flush();
        SliceCounts counts = new SliceCounts(1, slices);
        mapper.drainAccounts(counts::add);
        return counts;
    }

    private void add(Column records, Selection rows) {
        byte[] bytes = records.batch.bytes();
        for (int i = 0; i < rows.size; i++) {
            int from = records.from[rows.rows[i]];
            int to = records.to[rows.rows[i]];
            if (terminal) {
                addEscaped(Printable.decode(bytes, from, to));
            } else {
                boolean endsInCrLf = bytes[to] == '\r' && bytes[to + 1] == '\n';
                pending.append(bytes, from, endsInCrLf ? to + 1 : to).appendByte('\n');
            }
        }
    }

    /** Escapes control characters, but keeps the line ends of a stack trace. */
    private void addEscaped(String record) {
        for (String line : record.replace("\r\n", "\n").split("\n", -1)) {
            pending.append(Printable.of(line)).appendByte('\n');
        }
    }

    private void flush() throws IOException {
        if (pending.length() > 0) {
            pending.writeTo(out);
            pending.clear();
        }
    }
}
