package logtally.parse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.parse.text.Values.isDigit;

import java.util.ArrayList;
import java.util.List;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.RecordStart;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/**
 * Takes a line of an access log, of JSON or of logfmt that has strayed into an application's log, so that it is counted
 * and continues no record. All of it is the message, and a key {@code level} gives the level.
 */
final class ForeignLineReader extends RecordReader {
    private static final String[] TIME_KEYS = {"time", "timestamp", "@timestamp", "ts", "t"};
    private static final byte[] LEVEL_KEY = "level".getBytes(UTF_8);
    private static final String ACCESS_STAMP = "[10/Mar/2025:";

    private final Span level = define(LoggerTemplates.LEVEL);
    private final List<byte[]> jsonKeys = new ArrayList<>();
    private final List<byte[]> pairKeys = new ArrayList<>();

    ForeignLineReader() {
        define(LoggerTemplates.TIME);
        fields.put(LoggerTemplates.MESSAGE, firstLine);
        for (String key : TIME_KEYS) {
            jsonKeys.add(('"' + key + "\":").getBytes(UTF_8));
            pairKeys.add((key + '=').getBytes(UTF_8));
        }
    }

    @Override
    @Nullable
    StampFinder stamps() {
        return null;
    }

    @Override
    boolean opens(byte[] bytes, int from, int lineEnd) {
        int to = Math.min(lineEnd, from + RecordStart.MAX_BYTES);
        if (from == to || bytes[from] == ' ') {
            return false;
        }
        if (bytes[from] == '{') {
            return hasKey(bytes, from, to, jsonKeys, false);
        }
        int firstSpace = Values.find(bytes, from, to, ' ');
        return Values.find(bytes, from, firstSpace, '=') < firstSpace
                ? hasKey(bytes, from, to, pairKeys, true)
                : hasAccessStamp(bytes, from, firstSpace, to);
    }

    private static boolean hasKey(byte[] bytes, int from, int to, List<byte[]> keys, boolean startsWord) {
        for (int at = from; at < to; at++) {
            boolean mayStart = startsWord ? at == from || bytes[at - 1] == ' ' : bytes[at] == '"';
            for (int index = 0; mayStart && index < keys.size(); index++) {
                if (Values.startsWith(bytes, at, to, keys.get(index))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** An exception may quote such a line, but only after a colon. */
    private static boolean hasAccessStamp(byte[] bytes, int from, int firstSpace, int to) {
        int at = Values.find(bytes, firstSpace, to, '[');
        if (at + ACCESS_STAMP.length() > to
                || bytes[firstSpace - 1] == ':'
                || Values.startsWith(bytes, from, to, StackTrace.CAUSED_BY)) {
            return false;
        }
        return bytes[at + "[10".length()] == '/'
                && bytes[at + "[10/Mar".length()] == '/'
                && isDigit(bytes[at + "[10/Mar/".length()]);
    }

    @Override
    public boolean read(byte[] bytes, int from, int to) {
        record.set(bytes, from, to);
        int lineEnd = Lines.endOfFirst(bytes, from, to);
        level.setNone();
        findLevel(bytes, from, lineEnd);
        return opens(bytes, from, lineEnd);
    }

    private void findLevel(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at = Values.find(bytes, at + 1, to, LEVEL_KEY[0])) {
            boolean startsKey = at == from || bytes[at - 1] == ' ' || bytes[at - 1] == '"';
            if (startsKey && Values.startsWith(bytes, at, to, LEVEL_KEY)) {
                int keyEnd = at + LEVEL_KEY.length;
                int start = keyEnd + 1;
                while (start < to && (bytes[start] == ':' || bytes[start] == '"' || bytes[start] == ' ')) {
                    start++;
                }
                int end = start < to && bytes[keyEnd] != ' ' ? LevelWords.USUAL.endOf(bytes, start, to) : start;
                if (end > start) {
                    level.set(bytes, start, end);
                    return;
                }
            }
        }
    }
}
