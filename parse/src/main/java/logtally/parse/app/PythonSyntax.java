package logtally.parse.app;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.time.StampFinder;

/** Reads the formats of Python's {@code logging}, in the styles {@code %(name)s} and <code>{name}</code>. */
final class PythonSyntax {
    private static final List<String> TELLING_NAMES = List.of("message", "asctime", "levelname");

    private PythonSyntax() {}

    static boolean isUsedIn(String text) {
        boolean hasOtherMarks = text.indexOf('%') >= 0 || text.indexOf('$') >= 0;
        for (String name : TELLING_NAMES) {
            if (text.contains("%(" + name + ")") || (!hasOtherMarks && text.contains("{" + name))) {
                return true;
            }
        }
        return false;
    }

    static void add(String format, Template pattern) {
        String text = format.replace("\\t", "\t").replace("\\n", "\n");
        Pattern attributes = text.contains("%(")
                ? Pattern.compile("%%|%\\((\\w+)\\)([-#0 +]*\\d*)(?:\\.\\d+)?[a-zA-Z]")
                : Pattern.compile("\\{\\{|}}|\\{(\\w+)(?:![rsa])?(:[^{}]*)?}");

        int at = 0;
        for (Matcher found = attributes.matcher(text); found.find(); at = found.end()) {
            addLiteral(text.substring(at, found.start()), pattern);
            if (found.group(1) == null) {
                LoggerTemplates.literal(text.charAt(found.start()), pattern);
            } else {
                addAttribute(found.group(1), Objects.toString(found.group(2), ""), pattern);
            }
        }
        addLiteral(text.substring(at), pattern);
    }

    private static void addLiteral(String text, Template pattern) {
        if (text.contains("%(")) {
            throw Template.refusal("'" + text.substring(text.indexOf("%(")) + "' is not like %(name)s; correct it");
        }
        for (int index = 0; index < text.length(); index++) {
            LoggerTemplates.literal(text.charAt(index), pattern);
        }
    }

    private static void addAttribute(String name, String spec, Template pattern) {
        Variable last = pattern.last();
        if (name.equals("msecs") && last != null && last.shape == ValueShape.LOGGED_TIME) {
            pattern.withTail(""); // A stamp takes its fraction along.
        } else if (!name.equals("log_color") && !name.equals("reset")) {
            Variable variable = variableOf(name);
            variable.width = widthOf(spec);
            pattern.variable(variable);
        }
    }

    private static int widthOf(String spec) {
        String digits = spec.replaceFirst("^\\D*(\\d{0,3}).*", "0$1");
        boolean padsAfter = spec.startsWith(":") ? !spec.contains(">") : spec.contains("-");
        return (padsAfter ? -1 : 1) * Integer.parseInt(digits);
    }

    private static Variable variableOf(String attribute) {
        switch (attribute) {
            case "asctime":
                return new Variable(LoggerTemplates.TIME, ValueShape.LOGGED_TIME);
            case "created":
                Variable epoch = new Variable(LoggerTemplates.TIME, ValueShape.LOGGED_TIME);
                epoch.option = StampFinder.EPOCH;
                return epoch;
            case "levelname":
                return new Variable(LoggerTemplates.LEVEL, ValueShape.LEVEL);
            case "name":
                return new Variable(LoggerTemplates.LOGGER, ValueShape.NAME);
            case "module":
                return new Variable("module", ValueShape.NAME);
            case "filename":
            case "pathname":
                return new Variable("source", ValueShape.FREE_TEXT);
            case "funcName":
                return new Variable("function", ValueShape.NAME);
            case "threadName":
                return new Variable("thread", ValueShape.FREE_TEXT);
            case "thread":
                return new Variable("thread_id", ValueShape.DIGITS);
            case "process":
                return new Variable("pid", ValueShape.DIGITS);
            case "lineno":
                return new Variable("line", ValueShape.DIGITS);
            case "message":
            case "msg":
                return new Variable(LoggerTemplates.MESSAGE, ValueShape.MESSAGE);
            default:
                return new Variable(attribute, ValueShape.CONTEXT);
        }
    }
}
