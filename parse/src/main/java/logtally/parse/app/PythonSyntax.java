package logtally.parse.app;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    static LinePattern parse(String format) {
        String text = format.replace("\\t", "\t").replace("\\n", "\n");
        Pattern attributes = text.contains("%(")
                ? Pattern.compile("%%|%\\((\\w+)\\)([-#0 +]*\\d*)(?:\\.\\d+)?[a-zA-Z]")
                : Pattern.compile("\\{\\{|}}|\\{(\\w+)(?:![rsa])?(:[^{}]*)?}");
        LinePattern pattern = new LinePattern();
        int at = 0;
        for (Matcher found = attributes.matcher(text); found.find(); at = found.end()) {
            addLiteral(text.substring(at, found.start()), pattern);
            if (found.group(1) == null) {
                pattern.literal(text.charAt(found.start()));
            } else {
                addAttribute(found.group(1), Objects.toString(found.group(2), ""), pattern);
            }
        }
        addLiteral(text.substring(at), pattern);
        return pattern;
    }

    private static void addLiteral(String text, LinePattern pattern) {
        if (text.contains("%(")) {
            throw LinePattern.refusal("'" + text.substring(text.indexOf("%(")) + "' is not like %(name)s; correct it");
        }
        for (int index = 0; index < text.length(); index++) {
            pattern.literal(text.charAt(index));
        }
    }

    private static void addAttribute(String name, String spec, LinePattern pattern) {
        Step last = pattern.last();
        if (name.equals("msecs") && last != null && last.kind == Step.Kind.STAMP) {
            last.suffix = ""; // A stamp takes its fraction along.
        } else if (!name.equals("log_color") && !name.equals("reset")) {
            pattern.add(stepOf(name)).width = widthOf(spec);
        }
    }

    private static int widthOf(String spec) {
        String digits = spec.replaceFirst("^\\D*(\\d{0,3}).*", "0$1");
        boolean padsAfter = spec.startsWith(":") ? !spec.contains(">") : spec.contains("-");
        return (padsAfter ? -1 : 1) * Integer.parseInt(digits);
    }

    private static Step stepOf(String attribute) {
        switch (attribute) {
            case "asctime":
                return new Step(Step.Kind.STAMP, Parts.TIME_NAME);
            case "created":
                Step epoch = new Step(Step.Kind.STAMP, Parts.TIME_NAME);
                epoch.option = StampFinder.EPOCH;
                return epoch;
            case "levelname":
                return new Step(Step.Kind.LEVEL, "level");
            case "name":
                return new Step(Step.Kind.NAME, Parts.LOGGER_NAME);
            case "module":
                return new Step(Step.Kind.NAME, "module");
            case "filename":
            case "pathname":
                return new Step(Step.Kind.TEXT, "source");
            case "funcName":
                return new Step(Step.Kind.NAME, "function");
            case "threadName":
                return new Step(Step.Kind.TEXT, "thread");
            case "thread":
                return new Step(Step.Kind.NUMBER, "thread_id");
            case "process":
                return new Step(Step.Kind.NUMBER, "pid");
            case "lineno":
                return new Step(Step.Kind.NUMBER, "line");
            case "message":
            case "msg":
                return new Step(Step.Kind.MESSAGE, "message");
            default:
                return new Step(Step.Kind.CONTEXT, attribute);
        }
    }
}
