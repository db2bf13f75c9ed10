package logtally.job.child;

import java.io.IOException;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;

/** Addresses a reducer's lines to the per-day output format: each goes to the file {@code QUERY.PERIOD}. */
public final class PartLines implements LineSink {
    /** In a file's name, in place of a period. */
    public static final String ACCOUNTS = "accounts";

    private final LineSink out;
    private final ShuffleLine columns = new ShuffleLine();
    private final ByteBuilder record = new ByteBuilder();
    private final Span span = new Span();

    PartLines(LineSink out) {
        this.out = out;
    }

    @Override
    public void accept(Span line) throws IOException {
        columns.set(line);
        record.clear().append(line.bytes, line.from, columns.queryEnd).appendByte('.');
        if (columns.isAccount()) {
            record.append(ACCOUNTS);
        } else {
            // The groups of a period share its file.
            int from = columns.queryEnd + 1;
            record.append(line.bytes, from, Keys.endOfField(line.bytes, from, columns.periodEnd));
        }
        Keys.escape(line, record.appendByte('\t'));
        out.accept(record.into(span));
    }
}
