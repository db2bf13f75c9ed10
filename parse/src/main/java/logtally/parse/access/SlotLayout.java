package logtally.parse.access;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.template.Literal;
import logtally.parse.template.Template;
import logtally.parse.template.TemplateMatcher;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/** A {@link Template} made ready for scanning: how each of its slots ends, and which may stretch. */
final class SlotLayout {
    private static final int MAX_VARIABLES = 1_000;
    private static final int MAX_STRETCHES = 200;

    final Literal start;
    final ServerSlot[] slots;
    final boolean escaped;
    final boolean dashes;
    private final Template.Extras extras;
    private final int requiredSlots;

    private final List<List<Variable>> groups = new ArrayList<>();
    /** The text before each group, then that after the last. */
    private final List<String> literals = new ArrayList<>();

    private final List<ValueShape> shapes = new ArrayList<>();

    /** Refuses a template whose lines could not be taken apart. */
    SlotLayout(Template template) {
        escaped = template.escaped;
        dashes = template.dashes;
        extras = template.extras;
        check(template);
        group(template);
        requiredSlots = Math.min(template.required, slotsBeforeOptionalEnd());
        boolean inQuotes = false;
        for (int index = 0; index < groups.size(); index++) {
            Span before = Span.of(literals.get(index));
            inQuotes ^= Bytes.count(before.bytes, 0, before.to, '"') % 2 == 1;
            shapes.add(shape(index, inQuotes));
        }
        start = new Literal(literals.get(0));
        slots = new ServerSlot[groups.size()];
        for (int index = 0; index < slots.length; index++) {
            boolean takesSpace = isOptional(index) && after(index).startsWith(" ");
            Literal after = new Literal(after(index).substring(takesSpace ? 1 : 0));
            slots[index] = new ServerSlot(groups.get(index), shapes.get(index), after, stop(index), stretches(index));
            slots[index].refusesQuotes = (!escaped || extras == Template.Extras.UNQUOTED) && followsQuotes(index);
        }
    }

    /** For one thread. */
    TemplateMatcher matcher() {
        return new TemplateMatcher(start, slots, requiredSlots, extras, CommonLogPrefix.of(this), MAX_STRETCHES);
    }

    private static void check(Template template) {
        if (template.variables.isEmpty()) {
            throw Template.refusal(
                    "the format has no variables; put it in single quotes, so that the shell keeps its $");
        }
        if (template.variables.size() > MAX_VARIABLES) {
            throw Template.refusal("the format has more than " + MAX_VARIABLES + " variables; shorten it");
        }
        if (String.join("", template.literals).indexOf('\n') >= 0) {
            throw Template.refusal("the format has a line break inside it, and a record must be one line;"
                    + " paste one directive, with the quotes that it has in the config");
        }
    }

    private void group(Template template) {
        for (int index = 0; index < template.variables.size(); index++) {
            Variable variable = template.variables.get(index);
            String before = template.literals.get(index);
            if (index == 0 || !before.isEmpty()) {
                literals.add(before);
                groups.add(new ArrayList<>());
            } else if (variable.lead == 0 || variable.lead == template.variables.get(index - 1).lead) {
                throw ambiguous("nothing stands", template.variables.get(index - 1), variable);
            }
            groups.get(groups.size() - 1).add(variable);
        }
        literals.add(template.tail());
    }

    private static Failure ambiguous(String what, Variable first, Variable second) {
        return Template.refusal(what + " between " + first.name + " and " + second.name
                + ", so a line could be read in several ways; describe it with regex:RE");
    }

    private boolean followsQuotes(int index) {
        return shapes.subList(0, index).contains(ValueShape.ENCLOSED)
                || String.join("", literals.subList(0, index + 1)).contains("\"");
    }

    private boolean isOptional(int index) {
        return groups.get(index).get(0).isOptional();
    }

    private int slotsBeforeOptionalEnd() {
        int count = groups.size();
        while (count > 0 && isOptional(count - 1) && after(count - 1).isBlank()) {
            count--;
        }
        return count;
    }

    private String after(int index) {
        return literals.get(index + 1);
    }

    /** The last slot, with nothing after it, would be ended by what parts it from the one before. */
    private byte stop(int index) {
        if (!after(index).isEmpty()) {
            return new Literal(after(index)).first();
        }
        String before = literals.get(index);
        return before.length() == 1 ? new Literal(before).first() : (byte) ' ';
    }

    private ValueShape shape(int index, boolean inQuotes) {
        List<Variable> group = groups.get(index);
        ValueShape shape = group.size() == 1 ? group.get(0).shape : ValueShape.TEXT;
        if (shape.isChecked() || shape == ValueShape.ADDRESS || shape == ValueShape.ENCLOSED) {
            return shape;
        }
        boolean sharesQuotes = !literals.get(index).endsWith("\"");
        if (inQuotes && after(index).startsWith("\"") && !(shape == ValueShape.WORD && sharesQuotes)) {
            return escaped || shape == ValueShape.WORD ? ValueShape.QUOTED : ValueShape.TEXT;
        }
        // A colon also stands inside an IPv6 address, and only a space needs the care that a list takes.
        byte stop = stop(index);
        return stop == ':' || stop == '\t' || (shape == ValueShape.LIST && stop != ' ') ? ValueShape.TEXT : shape;
    }

    /**
     * Where texts are parted by one and the same byte, a surplus of it could belong to any of them. It goes to the one
     * that is likeliest to hold it. If there is no such one, none stretches, and the line is rejected.
     */
    private boolean stretches(int index) {
        if (shapes.get(index) == ValueShape.ENCLOSED) {
            return !isOptional(index);
        }
        byte stop = stop(index);
        if (shapes.get(index) != ValueShape.TEXT || stop == '\t') { // Servers escape tabs in values.
            return false;
        }
        boolean stretches = true;
        for (int step : new int[] {-1, 1}) {
            for (int other = index + step; adjoins(other - step, other, stop); other += step) {
                stretches &= shapes.get(other) != ValueShape.TEXT || outranks(index, other, stop);
            }
        }
        return stretches;
    }

    /** Whether only that byte parts two slots, and the second would accept a word that was meant for the first. */
    private boolean adjoins(int slot, int neighbour, byte stop) {
        if (neighbour < 0 || neighbour >= groups.size()) {
            return false;
        }
        ValueShape shape = shapes.get(neighbour);
        return (shape == ValueShape.TEXT || shape == ValueShape.WORD || shape == ValueShape.LIST)
                && after(Math.min(slot, neighbour)).equals(String.valueOf((char) stop));
    }

    private boolean outranks(int index, int other, byte stop) {
        Variable own = likeliestToHoldSpaces(index);
        Variable rival = likeliestToHoldSpaces(other);
        if (stop == ' ' && own.spaces == Variable.Spaces.USUALLY && rival.spaces == own.spaces) {
            throw ambiguous("no quote or fixed text stands", own, rival);
        }
        return stop == ' ' && own.spaces.compareTo(rival.spaces) > 0;
    }

    private Variable likeliestToHoldSpaces(int index) {
        Variable likeliest = groups.get(index).get(0);
        for (Variable variable : groups.get(index)) {
            likeliest = variable.spaces.compareTo(likeliest.spaces) > 0 ? variable : likeliest;
        }
        return likeliest;
    }
}
