package logtally.parse.detect;

import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.envelope.EnvelopedFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** What a dialect such as {@code json in cri} names. Only {@link FormatDetection} makes such dialects. */
final class InEnvelopes implements LogFormat {
    private final String name;

    InEnvelopes(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        return null;
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        throw new UnsupportedOperationException(name);
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        return EnvelopedFormat.of(details, LogFormats::named).scanner(parsing);
    }
}
