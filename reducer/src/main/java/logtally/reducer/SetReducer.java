package logtally.reducer;

import java.io.IOException;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.LineSink;
import logtally.core.shuffle.ShuffleLine;

/** Reduces the sorted lines of a {@link SetQuestion}. The sets of one member stream past together, so none is ever held. */
final class SetReducer {
    private SetReducer() {}

    static void reduce(Query query, LineCursor sorted, Ranker ranker, LineSink lineCounts) throws IOException {
        SetCounts counts = new SetCounts(query);
        ShuffleLine line = new ShuffleLine();
        ByteBuilder member = new ByteBuilder();
        Span span = new Span();
        long bit = 0;
        while (sorted.nextInto(line)) {
            if (line.isAccount()) {
                lineCounts.accept(span.set(line.bytes, line.from, line.to));
                continue;
            }
            int order = Bytes.compareNear(member.bytes(), 0, member.length(), line.bytes, line.from, line.keyEnd + 1);
            if (order > 0) {
                throw CombinedLines.outOfOrder(line);
            }
            if (order < 0) {
                member.clear().append(line.bytes, line.from, line.keyEnd + 1);
                bit <<= 1;
            }
            if (bit == 0) {
                counts.countPairs();
                bit = 1;
            }
            counts.add(counts.numberOf(span.set(line.bytes, line.keyEnd + 1, line.memberEnd)), bit);
        }
        counts.countPairs();
        counts.passTo(ranker);
    }
}
