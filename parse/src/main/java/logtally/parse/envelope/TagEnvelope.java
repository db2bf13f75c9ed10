package logtally.parse.envelope;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;

/** Syslog's tag with no time or host before it: {@code haproxy[812]: text}. */
final class TagEnvelope extends PrefixEnvelope {
    private final Span program = define("program");
    private final Span pid = define("pid");

    TagEnvelope(FormatSpec format) {
        super(format);
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int space = endOfName(bytes, from, to, ' ');
        int open = space == FAILED ? FAILED : endOfName(bytes, from, space, '[');
        int close = open == FAILED ? FAILED : Values.skipDigits(bytes, open + 1, space);
        if (close <= open + 1 || close + "]:".length() != space || bytes[close] != ']' || bytes[close + 1] != ':') {
            return FAILED;
        }
        program.set(bytes, from, open);
        pid.set(bytes, open + 1, close);
        return space + 1;
    }

    @Override
    void appendStream(ByteBuilder into) {
        into.append(program).appendByte(' ').append(pid).appendByte(' ');
    }
}
