package logtally.parse.envelope;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;

/** What containerd and CRI-O write: {@code 2025-03-10T10:00:01.123456789Z stdout F text}, with {@code P} for a part. */
final class CriEnvelope extends PrefixEnvelope {
    private static final long STDOUT = Values.wordOf(" stdout ");
    private static final long STDERR = Values.wordOf(" stderr ");

    private final Span time = define("time");
    private final Span stream = define("stream");
    private final PodPath path = new PodPath(this::define);

    CriEnvelope(FormatSpec format) {
        super(format);
    }

    @Override
    void begin(Source source, Block block) {
        path.read(source);
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int stampEnd = endOfStamp(bytes, from, to);
        int tag = stampEnd + Long.BYTES;
        if (stampEnd == FAILED || tag >= to) {
            return FAILED;
        }
        long name = Bytes.word(bytes, stampEnd);
        // The format allows further tags after a colon.
        int tagsEnd = bytes[tag + 1] == ':' ? Bytes.indexOf(bytes, tag, to, ' ') : tag + 1;
        partial = bytes[tag] == 'P';
        if ((name != STDOUT && name != STDERR) || !(partial || bytes[tag] == 'F')) {
            return FAILED;
        }
        time.set(bytes, from, stampEnd);
        stream.set(bytes, stampEnd + 1, tag - 1);
        return tagsEnd == to || bytes[tagsEnd] == ' ' ? tagsEnd + 1 : FAILED;
    }

    @Override
    void appendStream(ByteBuilder into) {
        into.append(stream);
    }
}
