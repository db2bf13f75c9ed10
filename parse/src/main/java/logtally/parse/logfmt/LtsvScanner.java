package logtally.parse.logfmt;

import logtally.core.bytes.Span;
import logtally.parse.field.UrlPart;
import logtally.parse.format.LogFormat;
import logtally.parse.text.Values;

/** Lines of {@code label:value} between tabs.  */
final class LtsvScanner extends PairScanner {

    LtsvScanner(LogFormat format) {
        super(format, new Cursor());
    }

    /** A table's row that starts with a clock or a URL has colons too. */
    @Override
    public boolean isTypical(byte[] bytes, int from, int to) {
        pairs.start(bytes, from, to);
        while (pairs.next()) {
            boolean isScheme = pairs.valueTo - pairs.valueFrom > 2
                    && UrlPart.startOfHost(bytes, pairs.name.from, to) == pairs.valueFrom + 2;
            if (Values.isDigit(bytes[pairs.name.from]) || isScheme) {
                return false;
            }
        }
        return !pairs.broken && pairs.pairs > 1;
    }

    @Override
    public String fault() {
        return "expected label:value, found " + Values.found(line.bytes, pairs.name.from, line.to);
    }

    private static final class Cursor extends PairCursor {
        @Override
        boolean next() {

            while (at < to && bytes[at] == '\t') {
                at++;
            }
            if (at >= to) {
                return false;
            }
            int start = at;
            while (at < to && isInLabel(bytes[at])) {
                at++;
            }
            name.set(bytes, start, at);
            broken = at == start || at == to || bytes[at] != ':';
            if (broken) {
                return false;
            }
            pairs++;
            valueFrom = at + 1;
            valueTo = Values.find(bytes, valueFrom, to, '\t');
            at = valueTo;
            return true;
        }

        private static boolean isInLabel(byte c) {
            return Values.isLetter(c) || Values.isDigit(c) || c == '_' || c == '-' || c == '.' || c == '@' || c < 0;
        }

        @Override
        boolean isNull(Span value) {
            return false;
        }
    }
}
