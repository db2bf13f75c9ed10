package logtally.parse.app;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/** Reads the conversion patterns of log4j 1 and 2 and of logback, with Spring Boot's additions. */
final class Log4jSyntax {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_WIDTH = 1000;
    private static final char END = 0;

    /** Each row has a value's shape, its name or a dash, and the conversion words. */
    private static final List<String> VALUES = List.of(
            "LEVEL level p le level",
            "NAME logger c lo logger",
            "NAME class C class",
            "NAME source F file",
            "FREE_TEXT function M method",
            "FREE_TEXT location l location",
            "FREE_TEXT thread t tn thread threadName",
            "DIGITS thread_id T tid threadId",
            "DIGITS line L line",
            "DIGITS pid pid processId",
            "DIGITS - r relative N nano sn sequenceNumber lsn tp threadPriority ms micros",
            "MESSAGE message m msg message",
            "CONTEXT ndc x NDC",
            "CONTEXT - X mdc MDC K map MAP marker markerSimpleName kvp u uuid cn contextName property fqcn"
                    + " node_name applicationName correlationId esb");

    private static final List<String> KEYED = words("X mdc MDC K map MAP property");
    /** Conversions that write a stack trace, which is no part of the first line. */
    private static final List<String> THROWABLES = words("ex exception throwable xEx xException xThrowable rEx"
            + " rException rThrowable rootException wEx wex nopex nopexception consoleException exceptionAsJson");
    /** Conversions that only colour, escape or cut the pattern inside them. */
    private static final List<String> WRAPPERS = words("highlight style clr replace enc encode maxLen maxLength"
            + " black red green yellow blue magenta cyan white gray"
            + " boldRed boldGreen boldYellow boldBlue boldMagenta boldCyan boldWhite");

    private static final List<String> OPTIONALS = words("notEmpty varsNotEmpty variablesNotEmpty");

    private final String text;
    private final Template pattern;
    private int at;
    private int depth;

    private Log4jSyntax(String text, Template pattern) {
        this.text = text;
        this.pattern = pattern;
    }

    static void add(String text, Template into) {
        new Log4jSyntax(text, into).readUntil(END);
    }

    private static List<String> words(String spaced) {
        return Arrays.asList(spaced.split(" ", -1));
    }

    private void readUntil(char closer) {
        if (++depth > MAX_DEPTH) {
            throw Template.refusal("the pattern's groups are more than " + MAX_DEPTH + " deep");
        }
        char opener = closer == ')' ? '(' : closer == '}' ? '{' : END;
        for (int open = 0; at < text.length() && (peek() != closer || open > 0); ) {
            open += peek() == opener ? 1 : peek() == closer ? -1 : 0;
            readPiece();
        }
        if (closer != END && !take(closer)) {
            throw Template.refusal("the pattern lacks a closing '" + closer + "'");
        }
        depth--;
    }

    private void readPiece() {
        char c = text.charAt(at++);
        if (c == '%' && !take('%')) {
            readConversion(at - 1);
        } else if (c == '$' && peek() == '{') {
            readVariable();
        } else if (c == '\\' && at < text.length()) {
            char escaped = text.charAt(at++);
            if (escaped != 'r') {
                LoggerTemplates.literal(escaped == 't' ? '\t' : escaped == 'n' ? '\n' : escaped, pattern);
            }
        } else {
            LoggerTemplates.literal(c, pattern);
        }
    }

    /** {@code ${PID:- }} may be anything. Where the default is a pattern, as in {@code ${LEVEL:-%5p}}, it holds. */
    private void readVariable() {
        int start = at;
        String variable = readOption();
        int colon = variable.indexOf(':');
        if (colon >= 0 && variable.indexOf('%') > colon) {
            at = start + 2 + colon;
            take('-');
            readUntil('}');
        } else if (variable.startsWith("PID")) {
            pattern.variable(new Variable("pid", ValueShape.DIGITS));
        } else {
            pattern.variable(new Variable("", ValueShape.CONTEXT));
        }
    }

    private void readConversion(int start) {
        int width = readWidth();
        boolean fixed = take('.') && Math.abs(readWidth()) == Math.abs(width);
        int wordStart = at;
        while (isLetter(peek()) || (peek() == '_' && text.startsWith("node_name", wordStart))) {
            at++;
        }
        String word = text.substring(wordStart, at);
        if (word.equals("n")) {
            LoggerTemplates.literal('\n', pattern);
            return;
        }
        int first = pattern.variables.size();
        if (!readGroup(word)) {
            readValue(word, text.substring(start, at));
        }
        if (width != 0 && pattern.variables.size() == first + 1) {
            pattern.variables.get(first).width = width;
            pattern.variables.get(first).fixed = fixed;
        }
    }

    private int readWidth() {
        int sign = take('-') ? -1 : 1;
        int width = 0;
        while (isDigit(peek())) {
            width = Math.min(MAX_WIDTH, 10 * width + text.charAt(at++) - '0');
        }
        return sign * width;
    }

    private boolean readGroup(String word) {
        if (OPTIONALS.contains(word) && take('{')) {
            int opened = pattern.openOptional();
            readUntil('}');
            pattern.closeOptional(opened);
        } else if ((word.isEmpty() || WRAPPERS.contains(word)) && take('(')) {
            readUntil(')');
        } else if (WRAPPERS.contains(word) && take('{')) {
            readUntil('}');
        } else {
            return false;
        }
        readOptions();
        return true;
    }

    private void readValue(String word, String written) {
        List<String> options = readOptions();
        String option = options.isEmpty() ? "" : options.get(0);
        if (word.equals("d") || word.equals("date")) {
            DateOption.add(option, options.size() > 1 ? options.get(1) : "", pattern);
        } else if (!THROWABLES.contains(word)) {
            Variable variable = variableOf(word, written);
            pattern.variable(variable);
            if (KEYED.contains(word) && option.indexOf(',') < 0) {
                variable.name = option.contains(":-") ? option.substring(0, option.indexOf(":-")) : option;
            } else if (variable.shape == ValueShape.LEVEL && option.indexOf('=') < 0) {
                variable.option = option;
            }
        }
    }

    private static Variable variableOf(String word, String written) {
        for (String row : VALUES) {
            int fieldStart = row.indexOf(' ') + 1;
            int fieldEnd = row.indexOf(' ', fieldStart);
            if ((row + " ").indexOf(" " + word + " ", fieldEnd) >= 0) {
                String field = row.substring(fieldStart, fieldEnd);
                return new Variable(
                        field.equals("-") ? "" : field, ValueShape.valueOf(row.substring(0, fieldStart - 1)));
            }
        }
        throw Template.refusal("log4j and logback have no conversion '" + written
                + "'; correct it, or write %X{name} for a value of your own");
    }

    private List<String> readOptions() {
        List<String> options = new ArrayList<>();
        while (peek() == '{') {
            options.add(readOption());
        }
        return options;
    }

    private String readOption() {
        int start = ++at;
        for (int open = 1; open > 0; at++) {
            if (at == text.length()) {
                throw Template.refusal("the pattern lacks a closing '}'");
            }
            open += peek() == '{' ? 1 : peek() == '}' ? -1 : 0;
        }
        return text.substring(start, at - 1);
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : END;
    }

    private boolean take(char c) {
        boolean found = at < text.length() && peek() == c;
        at += found ? 1 : 0;
        return found;
    }
}
