package logtally.parse.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import java.util.stream.Stream;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.parse.spi.Field;

/** A class that is named in the Java stack trace or Python traceback of another field. */
public final class StackTrace extends Field {
    public static final byte[] CAUSED_BY = bytesOf("Caused by: ");

    private static final byte[] WRAPPED_BY = bytesOf("Wrapped by: ");
    private static final byte[] UNCAUGHT = bytesOf("Exception in thread \"");
    private static final byte[] FRAME = bytesOf("at ");
    private static final byte[] OMITTED_FRAMES = bytesOf("... ");
    private static final byte[] TRACEBACK = bytesOf("Traceback (most recent call last):");
    private static final byte[] DIRECT_CAUSE = bytesOf("The above exception was the direct cause");
    private static final byte[] DURING_HANDLING = bytesOf("During handling of the above exception");
    /** Python draws a margin before the lines of a group of exceptions. */
    private static final byte[] GROUP_MARGIN = bytesOf("  | ");

    private static final byte[][] ENDINGS = {bytesOf("Exception"), bytesOf("Error"), bytesOf("Throwable")};

    private final Field source;
    private final boolean givesCause;
    private final boolean opensWithLogLine;

    private final Span record = new Span();
    private final Span exception = new Span();
    private final Span rootCause = new Span();
    private final Span name = new Span();

    private byte[] bytes = {};
    private boolean inTraceback;
    /** Python has said that another traceback belongs to the same chain. */
    private boolean chained;

    private StackTrace(Field source, boolean givesCause, boolean opensWithLogLine) {
        this.source = source;
        this.givesCause = givesCause;
        this.opensWithLogLine = opensWithLogLine;
    }

    /** The class that was thrown last. If the text {@code opensWithLogLine}, the trace is expected below that line. */
    public static Field exception(Field text, boolean opensWithLogLine) {
        return new StackTrace(text, /* givesCause= */ false, opensWithLogLine);
    }

    /** The class at the start of the chain of causes, which is the exception itself if it has none. */
    public static Field rootCause(Field text, boolean opensWithLogLine) {
        return new StackTrace(text, /* givesCause= */ true, opensWithLogLine);
    }

    /** Whether the line, taken alone, looks like one of a trace: it is indented, or speaks of an exception. */
    public static boolean mayHold(byte[] bytes, int from, int to) {
        String line = new String(bytes, from, to - from, ISO_8859_1);
        return line.isEmpty()
                || Character.isWhitespace(line.charAt(0))
                || Stream.of("Exception", "exception", "Error", "Throwable", "Traceback")
                        .anyMatch(line::contains);
    }

    private static byte[] bytesOf(String text) {
        return text.getBytes(UTF_8);
    }

    @Override
    public Span text() {
        record.set(source.text());
        read();
        return value.set(givesCause ? rootCause : exception);
    }

    private void read() {
        bytes = record.bytes;
        exception.setNone();
        rootCause.setNone();
        chained = false;
        int lineFeed = opensWithLogLine ? Values.find(bytes, record.from, record.to, '\n') : record.from - 1;
        inTraceback = endsWith(record.from, Lines.trimCarriageReturn(bytes, record.from, lineFeed), TRACEBACK);
        boolean afterFrame = false;
        while (lineFeed < record.to) {
            int from = lineFeed + 1;
            lineFeed = Values.find(bytes, from, record.to, '\n');
            int to = Lines.trimCarriageReturn(bytes, from, lineFeed);
            boolean frame = isFrame(from, to);
            if (frame && !afterFrame && exception.isNone() && findClassInside(record.from, from)) {
                setBoth();
            } else if (!frame && from < to && !readLine(from, to, afterFrame)) {
                return;
            }
            afterFrame = frame;
        }
    }

    /** False where a second trace starts, which has nothing to do with the first. */
    private boolean readLine(int from, int to, boolean afterFrame) {
        if (endsWith(from, to, TRACEBACK)) {
            inTraceback = exception.isNone() || chained;
            return inTraceback;
        }
        if (inTraceback) {
            readEndOfTraceback(from, to);
        } else if (starts(from, to, DIRECT_CAUSE) || starts(from, to, DURING_HANDLING)) {
            chained = true;
        } else if (starts(from, to, CAUSED_BY) && readClass(from + CAUSED_BY.length, to)) {
            readCause(from);
        } else if (starts(from, to, WRAPPED_BY) && readClass(from + WRAPPED_BY.length, to)) {
            exception.set(name);
        } else if ((exception.isNone() || afterFrame) && isHeader(from, to)) {
            if (!exception.isNone()) {
                return false;
            }
            setBoth();
        }
        return true;
    }

    private void readCause(int lineStart) {
        boolean isThrowable = isQualified(name.from, name.to) || hasEnding(name.from, name.to);
        if (isThrowable) {
            rootCause.set(name);
            if (exception.isNone()) {
                exception.set(findClassInside(record.from, lineStart) ? name : rootCause);
            }
        }
    }

    private void readEndOfTraceback(int from, int to) {
        if (readClass(starts(from, to, GROUP_MARGIN) ? from + GROUP_MARGIN.length : from, to)
                && (name.to == to || bytes[name.to] == ':')) {
            exception.set(name);
            if (rootCause.isNone()) {
                rootCause.set(name);
            }
            inTraceback = chained = false;
        }
    }

    private void setBoth() {
        exception.set(name);
        rootCause.set(name);
    }

    /** The JVM may leave out the frames, and then only the name shows that it is a throwable's. */
    private boolean isHeader(int from, int to) {
        int start = starts(from, to, UNCAUGHT) ? Values.find(bytes, from + UNCAUGHT.length, to, '"') + 2 : from;
        if (!readClass(start, to)) {
            return false;
        }
        boolean qualified = isQualified(name.from, name.to);
        boolean ending = hasEnding(name.from, name.to);
        int next = Values.find(bytes, to, record.to, '\n') + 1;
        return (qualified && ending) || ((qualified || ending) && isFrame(next, record.to));
    }

    /** A name that is all of the line, or that a message follows. */
    private boolean readClass(int from, int to) {
        int end = endOfName(from, to);
        name.set(bytes, from, end);
        return end > from && !isDigit(bytes[from]) && (end == to || bytes[end] == ':' || bytes[end] == '(');
    }

    /** Programs also print a trace as a part of their message. */
    private boolean findClassInside(int from, int to) {
        for (int at = from; at < to; at++) {
            int end = endOfName(at, to);
            if (isQualified(at, end) && hasEnding(at, end)) {
                name.set(bytes, at, end);
                return true;
            }
            at = end;
        }
        return false;
    }

    private int endOfName(int from, int to) {
        int at = from;
        while (at < to
                && (isLetter(bytes[at]) || isDigit(bytes[at]) || bytes[at] < 0 || "._$".indexOf(bytes[at]) >= 0)) {
            at++;
        }
        return at;
    }

    private boolean isQualified(int from, int to) {
        int dot = Bytes.lastIndexOf(bytes, from, to, '.');
        return dot > from && dot + 1 < to && bytes[dot + 1] >= 'A' && bytes[dot + 1] <= 'Z';
    }

    private boolean hasEnding(int from, int to) {
        for (byte[] ending : ENDINGS) {
            if (endsWith(from, to, ending)) {
                return true;
            }
        }
        return false;
    }

    private boolean isFrame(int from, int to) {
        int at = from;
        while (at < to && (bytes[at] == '\t' || bytes[at] == ' ')) {
            at++;
        }
        return at > from && (starts(at, to, FRAME) || starts(at, to, OMITTED_FRAMES));
    }

    private boolean starts(int from, int to, byte[] prefix) {
        return from < to && bytes[from] == prefix[0] && Values.startsWith(bytes, from, to, prefix);
    }

    private boolean endsWith(int from, int to, byte[] suffix) {
        return to - from >= suffix.length && starts(to - suffix.length, to, suffix);
    }
}
