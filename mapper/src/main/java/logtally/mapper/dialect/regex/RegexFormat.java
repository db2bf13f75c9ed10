package logtally.mapper.dialect.regex;

import static java.util.Objects.requireNonNull;

import logtally.core.Failure;
import logtally.core.input.Framing;
import logtally.core.query.Parsing;
import logtally.mapper.dialect.LogFormats;
import logtally.mapper.dialect.parts.TextFormat;
import logtally.mapper.dialect.parts.TextScanner;
import logtally.mapper.pattern.BytePattern;

/** {@code regex:RE}, whose groups are the fields. */
public final class RegexFormat extends TextFormat {
    public RegexFormat() {
        super(LogFormats.REGEX, Framing.LINES);
    }

    @Override
    public TextScanner scanner(Parsing parsing, String details) {
        String text = requireNonNull(parsing.logFormat).substring(LogFormats.REGEX.length() + 1);
        BytePattern pattern = BytePattern.compile(text);
        if (pattern.groupCount() == 0) {
            throw Failure.usage("--log-format: the pattern has no groups; mark each field, as in (?P<status>\\d+)");
        }
        return new RegexScanner(parsing, details, pattern);
    }
}
