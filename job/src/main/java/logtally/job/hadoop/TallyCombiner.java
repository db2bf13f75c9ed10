package logtally.job.hadoop;

import java.io.IOException;
import java.util.Iterator;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.reducer.CombinedLines;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/**
 * For a hand-written job: merges the tallies of one key inside the task's JVM. A command as combiner would be started anew
 * for every partition of every spill. It needs no options, only {@code stream.num.map.output.key.fields=4}.
 *
 * <p>The name of this class is part of the manual's streaming recipe.
 */
public final class TallyCombiner extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    /** Query, period, key and member. */
    private static final int KEY_FIELDS = 4;

    private final ByteBuilder line = new ByteBuilder();
    private final Span span = new Span();
    private final Text tally = new Text();

    @Override
    public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
            throws IOException {
        int tallyAt = line.clear()
                .append(key.getBytes(), 0, key.getLength())
                .appendByte('\t')
                .length();
        if (Bytes.count(line.bytes(), 0, tallyAt, '\t') != KEY_FIELDS) {
            throw new IOException("logtally's combiner takes the lines of logtally map, with"
                    + " -D stream.num.map.output.key.fields=" + KEY_FIELDS);
        }
        new CombinedLines(() -> values.hasNext() ? withTally(tallyAt, values.next()) : null).drainTo(combined -> {
            tally.set(combined.bytes, combined.from + tallyAt, combined.length() - tallyAt);
            out.collect(key, tally);
        });
    }

    private Span withTally(int tallyAt, Text value) {
        line.setLength(tallyAt);
        return line.append(value.getBytes(), 0, value.getLength()).into(span);
    }
}
