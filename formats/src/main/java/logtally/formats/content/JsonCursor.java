package logtally.formats.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;

/**
 * Steps through a stream of JSON, and copies values of any size onto one line. It follows only strings and brackets,
 * since the JSON scanner checks each record. Jackson would respell numbers and escapes, and refuses bytes that are not
 * UTF-8. A fault is an {@link IOException} that tells the place, and a cut an {@link EOFException}.
 */
final class JsonCursor {
    static final int END = -1;

    private static final int MAX_DEPTH = 1 << 20;
    private static final int MAX_NAME = 1 << 10;
    private static final long QUOTES = Bytes.repeated('"');
    private static final long BACKSLASHES = Bytes.repeated('\\');
    private static final long LINE_FEEDS = Bytes.repeated('\n');

    private final InputStream in;
    private final byte[] buffer;
    private final ByteBuilder scratch = new ByteBuilder();
    private int at;
    private int end;
    /** The offset of {@code buffer[0]} in the stream. */
    private long offset;

    private long line = 1;
    private long lineStart;

    // The state of the value that is being copied.
    private final BitSet isObject = new BitSet();
    private int depth;
    private boolean inValue;
    private boolean inString;
    private boolean escaped;
    private boolean inIndent;
    /** Its last byte outside strings that is no space. */
    private int previous;

    JsonCursor(InputStream in, int bufferSize) {
        this.in = in;
        buffer = new byte[bufferSize + Bytes.SLACK];
    }

    long line() {
        return line;
    }

    /** The next byte that is no space, or {@link #END}. */
    int peek() throws IOException {
        while (!isReady()) {
            if (!fill()) {
                return END;
            }
        }
        return buffer[at] & 0xFF;
    }

    /** As {@link #peek}, but an LF is not passed, so that a slow pipe is not asked for another line. */
    int peekInLine() throws IOException {
        while (at < end || fill()) {
            if (buffer[at] == '\n' || !isSpace(buffer[at])) {
                return buffer[at] & 0xFF;
            }
            at++;
        }
        return END;
    }

    /** Whether more than space can be had without waiting. */
    boolean isReady() {
        for (; !inValue && at < end && isSpace(buffer[at]); at++) {
            if (buffer[at] == '\n') {
                startLine(at + 1);
            }
        }
        return at < end;
    }

    /** Byte-order marks and NULs stand where files were joined or truncated. */
    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\n' || b == '\r' || b == '\t' || b == 0 || isOfMark(b);
    }

    private static boolean isOfMark(byte b) {
        return b == (byte) 0xEF || b == (byte) 0xBB || b == (byte) 0xBF;
    }

    /** Passes over that byte if it is the next. */
    boolean take(int expected) throws IOException {
        boolean found = peek() == expected;
        at += found ? 1 : 0;
        return found;
    }

    /** Reads a member's name, as it is written, and its colon. */
    String name() throws IOException {
        if (peek() != '"') {
            throw unexpected("a name");
        }
        copyWhole(scratch.clear(), MAX_NAME);
        if (!take(':')) {
            throw unexpected("':'");
        }
        return new String(scratch.bytes(), 1, scratch.length() - 2, UTF_8);
    }

    void skipValue() throws IOException {
        boolean done = false;
        while (!done) {
            done = copySome(scratch.clear());
        }
    }

    /** Appends the next value, which must not take {@code into} past the limit. */
    void copyWhole(ByteBuilder into, int limit) throws IOException {
        boolean done = false;
        while (!done) {
            done = copySome(into);
            if (into.length() > limit) {
                throw fault("a name or value outside the records is longer than " + limit + " bytes");
            }
        }
    }

    /** Appends up to a buffer of the value at hand, less its line breaks and indents. True when it is complete. */
    boolean copySome(ByteBuilder into) throws IOException {
        if (!inValue) {
            int first = peek();
            if (first == END || ",:]}".indexOf(first) >= 0) {
                throw unexpected("a value");
            }
            inValue = true;
            previous = ' ';
        } else if (at == end && !fill()) {
            throw new EOFException();
        }
        while (inValue && at < end) {
            if (inIndent) {
                skipIndent(into);
            } else {
                int from = at;
                scanLine();
                into.append(buffer, from, at);
            }
        }
        return !inValue;
    }

    /** Makes the object whose brace has just been taken the value at hand. */
    void resumeObject() {
        inValue = true;
        depth = 1;
        isObject.set(depth);
        previous = '{';
    }

    /** Up to the end of the value, the line or the buffer. */
    private void scanLine() throws IOException {
        while (inValue && at < end) {
            if (inString) {
                scanString();
                continue;
            }
            byte b = buffer[at];
            if (depth == 0 && previous != ' ' && (!isOfWord(b) || isSpace(b))) {
                inValue = false;
            } else if (b == '\n' || b == '\r') {
                inIndent = true;
                return;
            } else {
                follow(b);
                at++;
            }
        }
    }

    private void follow(byte b) throws IOException {
        if (b == '"') {
            inString = true;
        } else if (b == '{' || b == '[') {
            open(b);
        } else if (b == '}' || b == ']') {
            if (isObject.get(depth) != (b == '}')) {
                throw misplaced(b);
            }
            inValue = --depth > 0;
        }
        previous = b == ' ' || b == '\t' ? previous : b;
    }

    /** Without this check, a record that lacks its end would take all later ones along. */
    private void open(byte bracket) throws IOException {
        if (depth > 0 && !(isObject.get(depth) ? previous == ':' : previous == ',' || previous == '[')) {
            throw misplaced(bracket);
        }
        if (depth == MAX_DEPTH) {
            throw fault("it is nested more than " + MAX_DEPTH + " deep");
        }
        isObject.set(++depth, bracket == '{');
    }

    private void scanString() throws IOException {
        int next = escaped && buffer[at] != '\n' ? at + 1 : at;
        escaped = false;
        long marks = 0;
        while (marks == 0 && next < end) {
            long word = Bytes.word(buffer, next);
            marks = Bytes.firstMatch(word, QUOTES)
                    | Bytes.firstMatch(word, BACKSLASHES)
                    | Bytes.firstMatch(word, LINE_FEEDS);
            next += Bytes.firstMarked(marks);
        }
        at = Math.min(next, end);
        if (at < end) {
            if (buffer[at] == '\n') {
                throw fault("the line ends inside a string");
            }
            escaped = buffer[at++] == '\\';
            inString = escaped;
            inValue = inString || depth > 0;
        }
    }

    private void skipIndent(ByteBuilder into) {
        for (; at < end; at++) {
            byte b = buffer[at];
            if (b == '\n') {
                startLine(at + 1);
            } else if (b != ' ' && b != '\t' && b != '\r') {
                if (isOfWord(previous) && isOfWord(b)) {
                    into.appendByte(' '); // Two numbers with no comma must not become one.
                }
                inIndent = false;
                return;
            }
        }
    }

    private static boolean isOfWord(int b) {
        return b != '"' && b != ',' && b != ':' && b != '{' && b != '}' && b != '[' && b != ']';
    }

    private void startLine(int index) {
        line++;
        lineStart = offset + index;
    }

    private boolean fill() throws IOException {
        offset += end;
        at = 0;
        end = Math.max(0, in.read(buffer, 0, buffer.length - Bytes.SLACK));
        return end > 0;
    }

    IOException unexpected(String wanted) throws IOException {
        return peek() == END
                ? new EOFException()
                : fault("it needs " + wanted + ", but has '" + Printable.excerpt(buffer, at, at + 1) + "'");
    }

    private IOException misplaced(byte bracket) {
        return fault("'" + (char) bracket + "' is out of place");
    }

    IOException fault(String what) {
        return new IOException("at line " + line + ", byte " + (offset + at - lineStart + 1) + ", " + what);
    }
}
