package logtally.parse.logfmt;

import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Lines of {@code name=value} pairs. */
public final class LogfmtScanner extends PairScanner {
    public LogfmtScanner(Parsing parsing, String details) {
        super(parsing, details, new PairCursor());
    }

    @Override
    @Nullable
    Field standIn(String name) {
        return null;
    }

    @Override
    protected boolean isTypical(byte[] bytes, int from, int to) {
        pairs.start(bytes, from, to);
        boolean startsWithPair = pairs.next() && pairs.words == 0 && isPlainName(pairs.name);
        boolean likeCells = !pairs.quoted && Values.holdsCellSeparator(new Span().set(bytes, from, to));
        return startsWithPair && scan(bytes, from, to) && pairs.pairs > Math.max(pairs.words, likeCells ? 1 : 0);
    }

    /** A URL with a query, or a row of CSV that holds one, is no pair. */
    private static boolean isPlainName(Span name) {
        for (int at = name.from; at < name.to; at++) {
            int c = name.bytes[at];
            if (c >= 0 && !Values.isLetter(c) && !Values.isDigit(c) && "_-.@#".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String fault() {
        if (!pairs.broken) {
            return "no name=value in '" + Printable.excerpt(line) + "'";
        }
        return "a quote is not closed, or text follows it: " + Values.found(line.bytes, pairs.name.from, line.to);
    }
}
