package logtally.parse.envelope;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;

/** The prefix of {@code kubectl logs --prefix}: {@code [pod/web-0/nginx] text}. */
final class KubectlEnvelope extends PrefixEnvelope {
    private static final byte[] OPENING = "[pod/".getBytes(US_ASCII);

    private final Span pod = define("pod");
    private final Span container = define("container");

    KubectlEnvelope(FormatSpec format) {
        super(format);
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int close = Values.startsWith(bytes, from, to, OPENING) ? endOfName(bytes, from, to, ']') : FAILED;
        int slash = close == FAILED ? FAILED : endOfName(bytes, from + OPENING.length, close, '/');
        if (slash == FAILED || (close + 1 < to && bytes[close + 1] != ' ')) {
            return FAILED;
        }
        pod.set(bytes, from + OPENING.length, slash);
        container.set(bytes, slash + 1, close);

        return close + "] ".length();
    }

    @Override
    void appendStream(ByteBuilder into) {
        into.append(pod).appendByte('/').append(container);
    }
}
