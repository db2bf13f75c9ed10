package logtally.parse.envelope;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;

/** The prefix of {@code docker compose logs}: {@code web-1  | text}, or {@code web_1  | text} before version 2. */
final class ComposeEnvelope extends PrefixEnvelope {
    private final Span container = define("container");
    private final Span service = define("service");

    ComposeEnvelope(FormatSpec format) {
        super(format);
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int end = from;
        while (end < to && end - from < LONGEST_NAME && isInName(bytes[end])) {
            end++;
        }
        int bar = Values.skipSpaces(bytes, end, to);
        if (end == from || bar == end || bar == to || bytes[bar] != '|' || (bar + 1 < to && bytes[bar + 1] != ' ')) {
            return FAILED;
        }
        container.set(bytes, from, end);
        service.set(bytes, from, endOfService(bytes, from, end));
        return bar + "| ".length();
    }

    private static boolean isInName(byte value) {
        return Values.isLetter(value) || Values.isDigit(value) || value == '-' || value == '_' || value == '.';
    }

    /** Where the service's name ends: before the replica's number, if there is one. */
    private static int endOfService(byte[] bytes, int from, int to) {
        int at = to - 1;
        while (at > from && Values.isDigit(bytes[at])) {
            at--;
        }
        return at > from && at < to - 1 && (bytes[at] == '-' || bytes[at] == '_') ? at : to;
    }

    /** Whether the current line's name ends in a number, as those that Compose makes up do. */
    boolean namesReplica() {
        return service.to < container.to && Values.isLetter(container.bytes[container.from]);
    }

    @Override
    void appendStream(ByteBuilder into) {
        into.append(container);
    }
}
