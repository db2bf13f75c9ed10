package logtally.parse.app;

import java.util.List;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import org.jspecify.annotations.Nullable;

/** Reads the template of a logger, in either syntax, and tells what the readers need to know of it. */
final class LoggerTemplates {
    static final String TIME = "time";
    static final String LEVEL = "level";
    static final String LOGGER = "logger";
    static final String MESSAGE = "message";

    private static final int MAX_VARIABLES = 200;

    /** What stands in for the logger in a template that has none, the best first. */
    private static final List<String> LOGGERS = List.of(LOGGER, "class", "module", "source");

    private LoggerTemplates() {}

    static Template parse(String text) {
        // The text at the start belongs to a variable, since a logger's fixed text is matched loosely.
        Template template = new Template().variable(new Variable("", ValueShape.NOTHING));
        if (PythonSyntax.isUsedIn(text)) {
            PythonSyntax.add(text, template);
        } else {
            Log4jSyntax.add(text, template);
        }
        trim(template);
        if (template.variables.size() > MAX_VARIABLES) {
            throw Template.refusal("the pattern has more than " + MAX_VARIABLES + " parts; shorten it");
        }
        for (String name : LOGGERS) {
            if (template.indexOf(name) >= 0) {
                template.variables.get(template.indexOf(name)).name = LOGGER;
                break;
            }
        }
        return template;
    }

    /** Adds one character of fixed text. */
    static void literal(char c, Template template) {
        if (c == '\n') {
            template.variable(new Variable("", ValueShape.LINE_END));
        } else {
            template.literal(String.valueOf(c));
        }
    }

    private static void trim(Template template) {
        while (template.last() != null
                && template.last().shape == ValueShape.LINE_END
                && template.tail().isBlank()) {
            template.removeLast();
        }
        if (template.last() != null) {
            template.withTail(template.tail().stripTrailing());
        }
        if (template.literals.get(1).isEmpty()) {
            template.variables.remove(0);
            template.literals.remove(1);
        }
    }

    /** How the time is written, or null if the template has none. */
    static @Nullable String spelling(Template template) {
        int index = template.indexOf(TIME);
        return index < 0 ? null : DateOption.spellingOf(template.variables.get(index).option);
    }

    /** How many of the first variables show that a line starts a record. */
    static int opening(Template template) {
        List<Variable> variables = template.variables;
        // After free text a stamp proves little, since an exception's message may hold one.
        boolean opensWithGroup = variables.size() > 1
                && variables.get(0).shape == ValueShape.OPTIONAL
                && template.literals.get(1).isEmpty();
        boolean opensWithText = !variables.isEmpty() && isText(variables.get(opensWithGroup ? 1 : 0));
        for (int index = 0; index < variables.size(); index++) {
            ValueShape shape = variables.get(index).shape;
            if (shape == ValueShape.MESSAGE || shape == ValueShape.LINE_END) {
                return index > 0 ? index : variables.size();
            }
            if (shape == ValueShape.LOGGED_TIME && !opensWithText) {
                return index + 1;
            }
        }
        return variables.size();
    }

    private static boolean isText(Variable variable) {
        return variable.shape == ValueShape.FREE_TEXT || variable.shape == ValueShape.CONTEXT;
    }
}
