package logtally.parse.access;

import logtally.parse.template.Enclosure;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/**
 * Reads a template of fields in angle brackets. {@code $name} is the variable that nginx calls so.
 *
 * <pre>{@code
 * <name>   a word                  <name*>  any text
 * <name#>  a number; -1 is none    <name+>  such a number after spaces or a plus
 * <name@>  an ISO time             <name?>  in square brackets, or left out
 * <name'>  in quotes, or a dash
 * }</pre>
 */
final class FieldSyntax {
    private FieldSyntax() {}

    static Template parse(String text) {
        Template template = new Template();
        template.typesWords = true;
        int at = 0;
        for (int open = text.indexOf('<'); open >= 0; open = text.indexOf('<', at)) {
            NginxSyntax.add(text.substring(at, open), template);
            at = text.indexOf('>', open) + 1;
            if (at <= open + "<>".length()) {
                throw Template.refusal("no field's name at '" + Template.excerpt(text, open) + "'; write <name>");
            }
            template.variable(variable(text.substring(open + 1, at - 1)));
        }
        return NginxSyntax.add(text.substring(at), template);
    }

    private static Variable variable(String field) {
        String name = field.substring(0, field.length() - 1);
        switch (field.charAt(name.length())) {
            case '*':
                return Variable.text(name, Variable.Spaces.SOMETIMES);
            case '#':
                Variable number = new Variable(name, ValueShape.NUMBER);
                number.none = "-1"; // How load balancers write a step that was not reached.
                return number;
            case '+':
                return new Variable(name, ValueShape.PADDED_NUMBER);
            case '@':
                return Variable.stamp(name, Variable.ISO_TIME);
            case '\'':
                return Variable.enclosed(name, Enclosure.quotesOrDash());
            case '?':
                return Variable.enclosed(name, Enclosure.optional("[", "]"));
            default:
                return new Variable(field, ValueShape.WORD);
        }
    }
}
