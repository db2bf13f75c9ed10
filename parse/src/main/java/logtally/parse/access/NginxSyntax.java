package logtally.parse.access;

import java.util.List;
import java.util.Locale;
import logtally.parse.template.Template;
import logtally.parse.template.Variable;
import logtally.parse.text.Values;

/** Reads the {@code $name} and <code>${name}</code> of nginx's {@code log_format}. */
final class NginxSyntax {
    private NginxSyntax() {}

    static boolean isUsedIn(String text) {
        for (int at = text.indexOf('$'); at >= 0 && at + 1 < text.length(); at = text.indexOf('$', at + 1)) {
            if (isInName(text.charAt(at + 1)) || text.charAt(at + 1) == '{') {
                return true;
            }
        }
        return false;
    }

    static Template parse(String format, String escape) {
        if (!List.of("default", "json", "none").contains(escape)) {
            throw Template.refusal("nginx has no escape=" + escape + "; use default, json or none");
        }
        Template template = new Template();
        template.escaped = !escape.equals("none");
        template.dashes = escape.equals("default");
        return add(format, template);
    }

    /** Adds the variables and the text around them. */
    static Template add(String format, Template template) {
        int at = 0;
        for (int dollar = format.indexOf('$'); dollar >= 0; dollar = format.indexOf('$', at)) {
            template.literal(format.substring(at, dollar));
            at = readVariable(format, dollar, template);
        }
        return template.literal(format.substring(at));
    }

    private static int readVariable(String format, int dollar, Template into) {
        int braces = format.startsWith("{", dollar + 1) ? 1 : 0;
        int start = dollar + 1 + braces;
        int end = start;
        while (end < format.length() && isInName(format.charAt(end))) {
            end++;
        }
        if (end == start || (braces == 1 && !format.startsWith("}", end))) {
            throw Template.refusal(
                    "no variable's name at '" + Template.excerpt(format, dollar) + "'; write $name or ${name}");
        }
        addVariable(format.substring(start, end).toLowerCase(Locale.ROOT), into);
        return end + braces;
    }

    private static void addVariable(String name, Template into) {
        Variable last = into.last();
        boolean query = name.equals("args") || name.equals("query_string");
        if (query && last != null && last.name.equals("is_args") && into.tail().isEmpty()) {
            into.removeLast();
            into.variable(Variable.markedQuery(name));
        } else {
            into.variable(NginxVariables.named(name));
        }
    }

    private static boolean isInName(char c) {
        return c == '_' || Values.isLetter(c) || Values.isDigit(c);
    }
}
