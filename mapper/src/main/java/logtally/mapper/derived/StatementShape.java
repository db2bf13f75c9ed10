package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.regex.Pattern;
import logtally.parse.text.Values;

/**
 * The shape of an SQL statement: all its lines as one, without comments, and with a placeholder for each literal,
 * parameter and list of them. Names in double quotes or backticks stay.
 */
final class StatementShape {
    private static final Words VERBS = new Words("select insert update delete replace merge with");
    private static final Words LIKE = new Words("like");
    private static final Words BEFORE_VALUES = new Words("where values set");
    private static final Words CONSTANTS = new Words("null true false default");

    /** Prose has the same verbs, so the start must have the form of a statement too. */
    private static final Pattern START = Pattern.compile(
            "(?s)SELECT\\s|(?i:select\\s(?=.*\\sfrom\\s)(?=.*[*=(,;])|select\\s+\\w+\\(|(?:insert|replace|merge)\\s+(?:ignore\\s+)?into\\s"
                    + "|delete\\s+from\\s+\\S+\\s*(?:;|$|(?:\\w+\\s+)?(?:where|using)\\b)|update\\s+(?:\\S+\\s+){1,3}set\\s+\\S+\\s*="
                    + "|with\\s+(?:\\S+\\s+){1,2}as\\s*\\()");

    private static final int START_BYTES = 500;

    /** A name with so many digits is that of a partition or a temporary table, or an id. */
    private static final int MANY_DIGITS = 3;

    private static final byte[] STACK_FRAME = "\n\tat ".getBytes(US_ASCII);

    private final ShapeText shape;
    private byte[] bytes = {};
    private int to;

    /** Whether a clause that has values has begun. */
    private boolean pastNames;

    /** Whether a name has stood in double quotes. Until then they may enclose a text, as MySQL allows. */
    private boolean quotesNames;

    StatementShape(ShapeText shape) {
        this.shape = shape;
    }

    /** Whether a statement starts with that word of a text. */
    static boolean starts(byte[] bytes, int from, int end, int to) {
        return VERBS.has(bytes, from, end)
                && START.matcher(new String(bytes, from, Math.min(to - from, START_BYTES), ISO_8859_1))
                        .lookingAt();
    }

    void append(byte[] text, int from, int end) {
        bytes = text;
        to = end;
        pastNames = false;
        quotesNames = false;
        for (int at = from; at < to && !Values.startsWith(bytes, at, to, STACK_FRAME); ) {
            at = MessageValues.isAlphanumeric(bytes[at]) ? word(at) : mark(at);
        }
        while (last(1) == ' ' || last(1) == ';') {
            shape.out.setLength(shape.out.length() - 1);
        }
    }

    /** The byte so far from the end of the shape, which by now holds at least the statement's verb. */
    private int last(int back) {
        return shape.out.bytes()[shape.out.length() - back];
    }

    /** Each of these steps returns the place after what it has dealt with. */
    private int word(int start) {
        int end = start;
        int digits = 0;
        for (; end < to && MessageValues.isAlphanumeric(bytes[end]); end++) {
            digits += Values.isDigit(bytes[end]) ? 1 : 0;
        }
        if (end - start == 1 && end < to && bytes[end] == '\'') {
            return end; // The prefix of a literal, as in E'a' and x'ff'.
        }
        boolean isConstant = CONSTANTS.has(bytes, start, end) && followsOperator() && (end == to || bytes[end] != '_');
        if (isConstant || digits >= MANY_DIGITS || Values.isDigit(bytes[start])) {
            return value(end);
        }
        pastNames |= BEFORE_VALUES.has(bytes, start, end);
        shape.out.append(bytes, start, end);
        return end;
    }

    private boolean followsOperator() {
        int end = shape.beforeSpaces(shape.out.length());
        return end > 0 && "=<>(,[".indexOf(shape.out.bytes()[end - 1]) >= 0 && !shape.endsWithValue(end);
    }

    private boolean followsLike() {
        int end = shape.beforeSpaces(shape.out.length());
        return LIKE.has(shape.out.bytes(), end - "like".length(), end);
    }

    private int value(int end) {
        shape.addValue();
        return end;
    }

    private int mark(int at) {
        int next = at + 1 < to ? bytes[at + 1] : 0;
        int mark = bytes[at] & 0xFF;
        quotesNames |= mark == '"' && !(pastNames && (followsOperator() || followsLike()));
        if (mark == '\'' || (mark == '"' && !quotesNames)) {
            return value(afterLiteral(at));
        }
        if (mark == '?' || ((mark == '$' || (mark == '-' && followsOperator())) && Values.isDigit(next))) {
            return value(at + 1);
        }
        if (mark <= ' ' || (mark == '-' && next == '-') || (mark == '/' && next == '*')) {
            space();
            return mark <= ' ' ? at + 1 : mark == '-' ? Values.find(bytes, at, to, '\n') : afterComment(at);
        }
        if (mark == ',' || mark == ')') {
            shape.out.setLength(shape.beforeSpaces(shape.out.length()));
        }
        if (mark != ')' || !joinsLastRow()) {
            shape.out.appendByte(mark);
        }
        if (mark == ',') {
            space();
        }
        return at + 1;
    }

    private void space() {
        if (last(1) != ' ' && last(1) != '(') {
            shape.out.appendByte(' ');
        }
    }

    /** Drops a row of values that follows another, as in {@code VALUES (1, 2), (3, 4)}. */
    private boolean joinsLastRow() {
        int comma = shape.openingOfValues('(') - ", ".length();
        boolean joins = comma > 0
                && shape.out.bytes()[comma] == ','
                && shape.out.bytes()[comma - 1] == ')'
                && shape.endsWithValue(comma - 1);
        if (joins) {
            shape.out.setLength(comma);
        }
        return joins;
    }

    /** A quote is escaped by another or, in MySQL, by a backslash. A doubled one gives two values, which join. */
    private int afterLiteral(int open) {
        int at = open + 1;
        while (at < to && bytes[at] != bytes[open]) {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return Math.min(to, at + 1);
    }

    private int afterComment(int open) {
        int at = open + "/**".length();
        while (at < to && (bytes[at] != '/' || bytes[at - 1] != '*')) {
            at++;
        }
        return Math.min(to, at + 1);
    }
}
