package logtally.parse.envelope;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/**
 * A stamp before the line, as from {@code kubectl logs --timestamps}, {@code docker logs -t} and CloudWatch's exports to
 * S3. {@code aws logs tail} puts the name of the log stream after it.
 */
final class StampEnvelope extends PrefixEnvelope {
    private static final byte[] UTC = "+00:00".getBytes(US_ASCII);

    private final Span time = define("time");

    private final @Nullable Span stream;

    StampEnvelope(FormatSpec format) {
        super(format);
        stream = format.engine() == FormatEngine.STAMP_AND_STREAM ? define("stream") : null;
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int end = endOfStamp(bytes, from, to);
        if (end == FAILED) {
            return FAILED;
        }
        time.set(bytes, from, end);
        if (stream == null) {
            return end + 1;
        }
        // The AWS CLI writes UTC as +00:00, and few applications do.
        if (end == to || !Values.startsWith(bytes, end - UTC.length, end, UTC)) {
            return FAILED;
        }
        stream.set(bytes, end + 1, Bytes.indexOf(bytes, end + 1, to, ' '));
        return isStreamName(stream) ? stream.to + 1 : FAILED;
    }

    /** And not the first word of a message: a level, a date, an address or a pair. */
    private static boolean isStreamName(Span word) {
        boolean hasLetter = false;
        boolean hasDigitOrSlash = false;
        for (int at = word.from; at < word.to; at++) {
            byte value = word.bytes[at];
            if (value == ':' || value == '=') {
                return false;
            }
            hasLetter |= Values.isLetter(value);
            hasDigitOrSlash |= Values.isDigit(value) || value == '/';
        }
        return hasLetter && hasDigitOrSlash;
    }

    @Override
    void appendStream(ByteBuilder into) {
        if (stream != null) {
            into.append(stream);
        }
    }
}
