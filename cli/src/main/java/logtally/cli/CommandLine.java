package logtally.cli;

import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.Typos;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;

/** The words of a command line, sorted into a command, options and operands. */
final class CommandLine {
    final List<OptionValue> options = new ArrayList<>();
    final List<String> operands = new ArrayList<>();
    Command command = Command.QUERY;

    private final Deque<String> words;
    private final Set<Option> used = EnumSet.noneOf(Option.class);

    private CommandLine(List<String> words) {
        this.words = new ArrayDeque<>(words);
    }

    static CommandLine parse(List<String> words) {
        CommandLine line = new CommandLine(words);
        while (!line.words.isEmpty()) {
            line.take(line.words.remove());
        }

        for (OptionValue optionValue : line.options) {
            if (!line.command.takes(optionValue.option)) {
                throw Failure.usage(optionValue.option + " does not go with '" + line.command + " "
                        + line.command.arguments + "'; see --help");
            }
        }
        return line;
    }

    boolean has(Option option) {
        return used.contains(option);
    }

    List<OptionValue> options(Predicate<Option> wanted) {
        return options.stream().filter(value -> wanted.test(value.option)).collect(toList());
    }

    /** The operands, or standard input. */
    List<String> inputs() {
        return operands.isEmpty() ? List.of("-") : operands;
    }

    private void take(String word) {
        if (word.equals("--")) {
            operands.addAll(words);
            words.clear();
        } else if (word.startsWith("-") && word.length() > 1) {
            takeOption(word);
        } else if (mayBeCommand() && Command.named(word) != Command.QUERY) {
            command = Command.named(word);
        } else {
            operands.add(word);
        }
    }

    /**
     * A word such as {@code report} is a command only before any operand or part of a question. Later it is a file's
     * name.
     */
    private boolean mayBeCommand() {
        for (OptionValue optionValue : options) {
            if (optionValue.option.topic != Option.Topic.RUNNING && optionValue.option != Option.FORMATS) {
                return false;
            }
        }
        return command == Command.QUERY && operands.isEmpty();
    }

    private void takeOption(String word) {
        List<String> values = new ArrayList<>();
        Option option = Option.spelled(word);
        if (option == null) {
            option = withAttachedValue(word, values);
        }
        while (values.size() < option.arity()) {
            if (words.isEmpty()) {
                throw Failure.usage(word + " needs " + option.values + " after it");
            }
            values.add(words.remove());
        }
        options.add(new OptionValue(option, values));
        used.add(option);
    }

    /** {@code --name=value}, {@code -n5} or {@code -Dname=value}. */
    private static Option withAttachedValue(String word, List<String> values) {
        boolean isLong = word.startsWith("--");
        int end = !isLong ? 2 : word.contains("=") ? word.indexOf('=') : word.length();
        Option option = Option.spelled(word.substring(0, end));
        if (option == null || (!isLong && (option.arity() == 0 || Option.spelled("-" + word) != null))) {
            String name = isLong ? word.substring(0, end) : word;
            throw Failure.usage("unknown option " + name + "; " + hint(name));
        }
        if (option.arity() == 0) {
            throw Failure.usage(option + " takes no value");
        }
        values.add(word.substring(isLong ? end + 1 : end));
        return option;
    }

    private static String hint(String unknown) {
        String nearest = Typos.nearest(
                unknown, Stream.of(Option.values()).map(Option::toString).collect(toList()));
        return nearest == null ? "logtally help all lists them" : "did you mean " + nearest + "?";
    }
}
