package logtally.parse.template;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import org.jspecify.annotations.Nullable;

/** A log format as its program sees it: variables, and the fixed text around them. A syntax adds them in order. */
public final class Template {
    private static final int EXCERPT_CHARS = 40;

    /** What may follow the format's last field. */
    public enum Extras {
        ANY,
        /** Any that holds no quote. */
        UNQUOTED,
        /** Only where a quote shows that the last field has ended: a bare word could be a field left out earlier. */
        AT_QUOTE,
        NONE
    }

    /** Whether the template says which of its values are words, which hold no quote. */
    public boolean typesWords;

    public final List<Variable> variables = new ArrayList<>();

    /** The text before each variable, then that after the last. */
    public final List<String> literals = new ArrayList<>(List.of(""));

    /** False for nginx's {@code escape=none}. */
    public boolean escaped = true;

    /** Whether a variable that is not set is written as a dash, as nginx does unless told how to escape. */
    public boolean dashes;

    public Extras extras = Extras.NONE;

    /** A line may end after this many variables, or after any later one. */
    public int required = Integer.MAX_VALUE;

    /** The zone in which the stamps are written, if the template says; otherwise empty. */
    public String zone = "";

    /** Text is not joined to the variables before this one, which belong to a group that has ended. */
    private int groupEnd;

    public Template literal(String text) {
        if (groupEnd > 0 && groupEnd == variables.size() && !text.isEmpty()) {
            variable(new Variable("", ValueShape.NOTHING));
        }
        return withTail(tail() + text);
    }

    public Template variable(Variable variable) {
        variables.add(variable);
        literals.add("");
        return this;
    }

    /** The text after the last variable so far. */
    public String tail() {
        return literals.get(variables.size());
    }

    public Template withTail(String text) {
        literals.set(variables.size(), text);
        return this;
    }

    /** The last variable, unless a group has ended since. */
    public @Nullable Variable last() {
        return variables.size() > groupEnd ? variables.get(variables.size() - 1) : null;
    }

    /** Takes back the last variable and the text after it. */
    public void removeLast() {
        literals.remove(variables.size());
        variables.remove(variables.size() - 1);
    }

    /** Starts a group that a line may lack. Returns what {@link #closeOptional} takes. */
    public int openOptional() {
        variable(new Variable("", ValueShape.OPTIONAL));
        return variables.size() - 1;
    }

    public void closeOptional(int opened) {
        variables.get(opened).groupSize = variables.size() - opened - 1;
        groupEnd = variables.size();
    }

    /** Of the first variable of that name, or negative. */
    public int indexOf(String name) {
        for (int index = 0; index < variables.size(); index++) {
            if (variables.get(index).name.equals(name)) {
                return index;
            }
        }
        return -1;
    }

    /** A little of a format's text, for a message. */
    public static String excerpt(String format, int from) {
        return format.substring(from, Math.min(format.length(), from + EXCERPT_CHARS));
    }

    /** Whoever knows where the template was written puts that place before the message. */
    public static Failure refusal(String cause) {
        return Failure.usage(cause);
    }
}
