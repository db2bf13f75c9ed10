package logtally.job.hadoop;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import logtally.formats.hadoop.SliceInputFormat;
import logtally.formats.hadoop.SliceRecord;
import logtally.job.child.Frames;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.streaming.PipeMapRed;
import org.apache.hadoop.streaming.io.InputWriter;
import org.jspecify.annotations.Nullable;

/** Hands the records of {@link SliceInputFormat} to the map child as frames. */
public final class FrameInputWriter extends InputWriter<NullWritable, SliceRecord> {
    private Frames.@Nullable Writer frames;

    @Override
    public void initialize(PipeMapRed pipe) {
        frames = new Frames.Writer(pipe.getClientOutput());
    }

    @Override
    public void writeKey(NullWritable key) {}

    @Override
    public void writeValue(SliceRecord record) throws IOException {
        Frames.Writer out = requireNonNull(frames);
        switch (record.kind) {
            case UNREAD:
                out.unreadSlice(requireNonNull(record.slice));
                break;
            case START:
                out.sliceStart(requireNonNull(record.slice));
                break;
            case BLOCK:
                out.block(record.block);
                break;
            case END:
                out.sliceEnd(requireNonNull(record.end));
                break;
            case FAILURE:
                out.failure(requireNonNull(record.failure));
                break;
        }
    }
}
