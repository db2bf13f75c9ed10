package logtally.mapper.dialect.split;

import java.util.List;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.mapper.dialect.Dialect;
import logtally.mapper.dialect.LineScanner;
import logtally.mapper.dialect.LogFormat;
import logtally.mapper.dialect.Request;
import logtally.mapper.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Fields by number in raw text: split on blanks, on blanks outside quotes ({@code -q}), or on a pattern ({@code -p}). */
public final class NumberedFormat implements LogFormat {
    @Override
    public String name() {
        return "numbered";
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, Request request) {
        return null;
    }

    @Override
    public Dialect dialect(Source source, Head head, Request request) {
        return new Dialect(name(), "", Framing.LINES, List.of());
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        if (parsing.separator != null) {
            return new PatternSplitter(parsing, BytePattern.compile(parsing.separator));
        }
        return parsing.quoted ? new QuoteSplitter(parsing) : new BlankSplitter(parsing);
    }
}
