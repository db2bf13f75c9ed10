package logtally.parse.envelope;

import static java.nio.charset.StandardCharsets.US_ASCII;

import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.text.Values;

/** The prefix of {@code grep -H}, also with {@code -n}: {@code logs/access.log:17:text}. */
final class GrepEnvelope extends PrefixEnvelope {
    /** These stand before the first colon of many a log line, and in few names of files. */
    private static final String NOT_IN_NAME = "\t\"'{}[]<>,;|";

    private static final byte[] SPACE = {' '};
    private static final byte[] STANDARD_INPUT = "(standard input)".getBytes(US_ASCII);

    private final Span source = define("source");
    private final boolean numbered;

    GrepEnvelope(FormatSpec format) {
        super(format);
        numbered = format.engine() == FormatEngine.GREP_N;
    }

    @Override
    int readPrefix(byte[] bytes, int from, int to) {
        int colon = endOfName(bytes, from, to, ':');
        if (colon == FAILED || !isFileName(bytes, from, colon)) {
            return FAILED;
        }
        source.set(bytes, from, colon);
        if (!numbered) {
            return colon + 1;
        }
        int numberEnd = Values.skipDigits(bytes, colon + 1, to);
        return numberEnd > colon + 1 && numberEnd < to && bytes[numberEnd] == ':' ? numberEnd + 1 : FAILED;
    }

    /** Not so the start of an address or of a stamp, such as {@code fe80} or {@code 10/Mar/2025}. */
    private static boolean isFileName(byte[] bytes, int from, int to) {
        if (Values.startsWith(bytes, from, to, STANDARD_INPUT)) {
            return true;
        }
        boolean hasWord = false;
        boolean hasExtension = false;
        for (int at = from; at < to; at++) {
            byte value = bytes[at];
            if (value == ' ' || NOT_IN_NAME.indexOf(value) >= 0) {
                return false;
            }
            hasWord |= value < 0 || (Values.isLetter(value) && Character.digit(value, 16) < 0);
            hasExtension |= value == '.' && Values.isLetter(bytes[at + 1]);
        }
        return hasExtension || (hasWord && !Values.isDigit(bytes[from]));
    }

    /** False for a plain word with a space after its colon, which is likelier a message's label than a file's name. */
    @Override
    boolean isTypical() {
        return showsPath() || !Values.startsWith(payload.bytes, payload.from, payload.to, SPACE);
    }

    /** Whether the current line's prefix has an extension or a directory, and so can hardly be anything else. */
    boolean showsPath() {
        String name = source.toString();
        boolean port = Values.skipDigits(payload.bytes, payload.from, payload.to)
                == Values.find(payload.bytes, payload.from, payload.to, ' ');
        boolean pair = name.contains("=") && !name.substring(name.indexOf('=')).matches("=[^/]+/.*\\..*");
        return (name.contains(".") || name.contains("/") || name.contains("(")) && !port && !pair;
    }

    @Override
    void appendStream(ByteBuilder into) {
        into.append(source);
    }
}
