package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import org.jspecify.annotations.Nullable;

/** The steps of a pattern, as a syntax adds them. */
final class LinePattern {
    private static final int MAX_STEPS = 200;
    /** What stands in for the logger in a pattern that has none, the best first. */
    private static final List<String> LOGGERS = List.of(Parts.LOGGER_NAME, "class", "module", "source");

    final List<Step> steps = new ArrayList<>();
    /** In which the stamps are written, if the pattern says. */
    String zone = "";
    /** Text is not joined to the steps before this one, which belong to another group. */
    private int groupStart;

    static LinePattern of(String text) {
        LinePattern pattern = PythonSyntax.isUsedIn(text) ? PythonSyntax.parse(text) : Log4jSyntax.parse(text);
        pattern.finish();
        return pattern;
    }

    static Failure refusal(String cause) {
        return Failure.usage("--log-format: " + Printable.of(cause));
    }

    Step add(Step step) {
        if (steps.size() == MAX_STEPS) {
            throw refusal("the pattern has more than " + MAX_STEPS + " parts; shorten it");
        }
        steps.add(step);
        return step;
    }

    void literal(char c) {
        if (c == '\n') {
            add(new Step(Step.Kind.LINE_END));
        } else {
            Step last = last();
            (last != null ? last : add(new Step(Step.Kind.NOTHING))).suffix += c;
        }
    }

    /** Returns what {@link #closeOptional} takes. */
    int openOptional() {
        add(new Step(Step.Kind.OPTIONAL));
        return steps.size() - 1;
    }

    void closeOptional(int opened) {
        steps.get(opened).groupSize = steps.size() - opened - 1;
        groupStart = steps.size();
    }

    /** The last step, unless a group has ended since. */
    @Nullable
    Step last() {
        return steps.size() > groupStart ? steps.get(steps.size() - 1) : null;
    }

    private void finish() {
        Step last = last();
        while (last != null && last.kind == Step.Kind.LINE_END && last.suffix.isBlank()) {
            steps.remove(steps.size() - 1);
            last = last();
        }
        if (last != null) {
            last.suffix = last.suffix.stripTrailing();
        }
        for (String name : LOGGERS) {
            int index = indexOf(name);
            if (index >= 0) {
                steps.get(index).field = Parts.LOGGER_NAME;
                return;
            }
        }
    }

    /** Of the first step that has this field, or negative. */
    int indexOf(String field) {
        for (int index = 0; index < steps.size(); index++) {
            if (steps.get(index).field.equals(field)) {
                return index;
            }
        }
        return -1;
    }

    /** How the time is written, or null if the pattern has none. */
    @Nullable
    String spelling() {
        int index = indexOf(Parts.TIME_NAME);
        return index < 0 ? null : DateOption.spellingOf(steps.get(index).option);
    }

    /** How many of the first steps show that a line starts a record. */
    int openingSteps() {
        // After free text a stamp proves little, since an exception's message may hold one.
        boolean opensWithText = !steps.isEmpty() && (isText(0) || (steps.size() > 1 && opensWithGroup() && isText(1)));
        for (int index = 0; index < steps.size(); index++) {
            Step.Kind kind = steps.get(index).kind;
            if (kind == Step.Kind.MESSAGE || kind == Step.Kind.LINE_END) {
                return index > 0 ? index : steps.size();
            }
            if (kind == Step.Kind.STAMP && !opensWithText) {
                return index + 1;
            }
        }
        return steps.size();
    }

    private boolean opensWithGroup() {
        return steps.get(0).kind == Step.Kind.OPTIONAL && steps.get(0).suffix.isEmpty();
    }

    private boolean isText(int index) {
        return steps.get(index).kind == Step.Kind.TEXT || steps.get(index).kind == Step.Kind.CONTEXT;
    }
}
