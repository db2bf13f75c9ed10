package logtally.parse.access;

/**
 * One way in which a {@link FormatRow} is written. {@code $name} is the variable that nginx calls so, and any other
 * field is one of these:
 *
 * <pre>{@code
 * <name>   a word                  <name*>  any text
 * <name#>  a number; -1 is none    <name+>  such a number after spaces or a plus
 * <name@>  an ISO time             <name?>  in square brackets, or left out
 * <name'>  in quotes, or a dash
 * }</pre>
 *
 * <p>A line may end at a {@code |} or after any later field, and may have further
 * fields after a {@code ...}. HAProxy's patterns are in its own notation, with these two marks.
 */
final class LinePattern {
    private static final String MAY_END = "|";
    private static final String MAY_GO_ON = " ...";

    private enum Notation {
        ESCAPED,
        VERBATIM,
        HAPROXY,
        PASTED_HAPROXY
    }

    private final String text;
    private final Notation notation;

    private LinePattern(String text, Notation notation) {
        this.text = text;
        this.notation = notation;
    }

    /** Of a server that writes backslash escapes. */
    static LinePattern escaped(String text) {
        return new LinePattern(text, Notation.ESCAPED);
    }

    /** Of a server that writes values as they are, quotes too. */
    static LinePattern verbatim(String text) {
        return new LinePattern(text, Notation.VERBATIM);
    }

    static LinePattern haproxy(String text) {
        return new LinePattern(text, Notation.HAPROXY);
    }

    /** From the user's config, so with no marks. */
    static LinePattern pastedHaproxy(String text) {
        return new LinePattern(text, Notation.PASTED_HAPROXY);
    }

    boolean onlyAddsToCombined() {
        return notation == Notation.ESCAPED && text.startsWith(ClassicFormat.COMBINED);
    }

    Template template() {
        if (notation == Notation.PASTED_HAPROXY) {
            return HaproxySyntax.parse(text);
        }
        Template template = parse(text.replace(MAY_END, "").replace(MAY_GO_ON, ""));
        if (text.contains(MAY_END)) {
            template.required =
                    parse(text.substring(0, text.indexOf(MAY_END))).variables.size();
        }
        template.extras = text.endsWith(MAY_GO_ON) ? Template.Extras.ANY : Template.Extras.NONE;
        return template;
    }

    private Template parse(String fields) {
        if (notation == Notation.HAPROXY) {
            return HaproxySyntax.parse(fields);
        }
        Template template = new Template();
        template.escaped = notation == Notation.ESCAPED;
        int at = 0;
        for (int open = fields.indexOf('<'); open >= 0; open = fields.indexOf('<', at)) {
            NginxSyntax.add(fields.substring(at, open), template);
            at = fields.indexOf('>', open) + 1;
            template.variable(variable(fields.substring(open + 1, at - 1)));
        }
        return NginxSyntax.add(fields.substring(at), template);
    }

    private static Variable variable(String field) {
        String name = field.substring(0, field.length() - 1);
        switch (field.charAt(name.length())) {
            case '*':
                return Variable.text(name, Variable.Spaces.SOMETIMES);
            case '#':
                return Variable.number(name, ValueShape.NUMBER);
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
