package logtally.parse.logfmt;

import logtally.core.input.Lines;
import logtally.parse.text.Escapes;
import logtally.parse.text.Values;

/**
 * Walks through the pairs among the words of a message's first line. What stands in quotes or in round brackets may have come
 * from a client, so it holds no pairs, and nothing overrides an earlier pair.
 */
final class MessagePairs extends PairCursor {
    /** What closes the list that the pairs stand in, or a space. */
    private byte closer;

    @Override
    boolean keepsFirst() {
        return true;
    }

    @Override
    void start(byte[] text, int from, int end) {
        super.start(text, from, Lines.endOfFirst(text, from, end));
        closer = ' ';
    }

    @Override
    boolean next() {
        while (at < to) {
            if (bytes[at] == '[' || bytes[at] == '{') {
                closer = (byte) (bytes[at++] == '[' ? ']' : '}');
            }
            int start = at;
            at = endOfName(start, to);
            if (at > start && at < to && bytes[at] == '=' && !Values.isDigit(bytes[start])) {
                name.set(bytes, start, at);
                pairs++;
                readValue(at + 1);
                return true;
            }
            if (at > start && at < to && bytes[at] == ':') {
                at++; // A label, as in DROP:IN=eth0.
            } else if (at == start || at == to || bytes[at] != '{') {
                at = pastWord(at) + 1;
            }
        }
        return false;
    }

    private static boolean isInName(byte value) {
        return Values.isLetter(value) || Values.isDigit(value) || value == '_' || value == '.' || value == '-';
    }

    private void readValue(int from) {
        int closing = from < to && (bytes[from] == '"' || bytes[from] == '\'') ? endOfEnclosed(from) : to;
        quoted = closing < to;
        int end = pastWord(quoted ? closing + 1 : from < to && bytes[from] == '<' ? endOfAddress(from) : from);
        end = quoted ? end : beforeNextPair(from, end);
        at = end + 1;
        end -= end > from && (bytes[end - 1] == ',' || bytes[end - 1] == ';') ? 1 : 0;
        if (end > from && bytes[end - 1] == closer && Values.find(bytes, from, end, closer == ']' ? '[' : '{') == end) {
            end--;
            closer = ' ';
        }
        valueFrom = quoted ? from + 1 : from;
        valueTo = quoted ? closing : end;
    }

    /** Ends the first value of {@code user=ann,db=shop}. Only a plain word ends so, and not a URL or a list of pairs. */
    private int beforeNextPair(int from, int end) {
        int comma = endOfName(from, end);
        int sign = comma < end && bytes[comma] == ',' ? endOfName(comma + 1, end) : end;
        return sign < end && sign > comma + 1 && bytes[sign] == '=' ? comma : end;
    }

    private int endOfName(int from, int limit) {
        int end = from;
        while (end < limit && isInName(bytes[end])) {
            end++;
        }
        return end;
    }

    /** A mail address in angle brackets may hold spaces. */
    private int endOfAddress(int open) {
        int close = open + 1;
        while (close < to && bytes[close] != '>') {
            close = (bytes[close] == '"' ? endOfEnclosed(close) : close) + 1;
        }
        return close < to ? close : open;
    }

    /** The blank after a word, and after any quotation or remark that starts in it. One that is not closed takes all the rest. */
    private int pastWord(int from) {
        int end = from;
        while (end < to && !isBlank(bytes[end])) {
            boolean opens = bytes[end] == '"' || bytes[end] == '(' || (bytes[end] == '\'' && startsWord(end));
            end = (opens ? endOfEnclosed(end) : end) + 1;
        }
        return Math.min(end, to);
    }

    private boolean startsWord(int place) {
        return place == 0 || !Values.isLetter(bytes[place - 1]);
    }

    private int endOfEnclosed(int open) {
        if (bytes[open] != '(') {
            return bytes[open] == '"'
                    ? Escapes.closingQuote(bytes, open + 1, to)
                    : Values.find(bytes, open + 1, to, '\'');
        }
        int end = open;
        for (int depth = 0; end < to; end++) {
            depth += bytes[end] == '(' ? 1 : bytes[end] == ')' ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return end;
    }
}
