package logtally.nightly.config;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.find.InputFinder;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The options and inputs that a question takes from a config with {@code --config} and {@code --report}. The command
 * line's come after them.
 */
public final class LentOptions {
    /**
     * A question does not take these from the config: they are about the nightly run's own results, or about one day.
     */
    private static final Set<Option> KEPT_BACK =
            Set.of(Option.OUTPUT, Option.OUTPUT_FORMAT, Option.SUMMARY, Option.FAIL_IF, Option.PER);

    /** These are not lent to {@code --lines}, which ranks nothing. */
    private static final Set<Option> OF_RANKING = Set.of(Option.NUMBER, Option.SORT, Option.MIN_COUNT);

    public final List<OptionValue> options = new ArrayList<>();

    /** The config's inputs, as they are reached from here. */
    public final List<String> inputs = new ArrayList<>();

    private final ConfigFile file;
    private final @Nullable String output;

    public LentOptions(List<OptionValue> commandLine) {
        Settings given = Section.ofCommandLine(running(commandLine)).settings();
        String path = given.text(Option.CONFIG);
        if (path == null) {
            throw Failure.usage(Option.CONFIG_REPORT + " names a report of a config; give that with " + Option.CONFIG);
        }
        file = ConfigFile.load(path, given);
        Section shared = file.keys.ofTop(file.top, path);
        output = shared.settings().text(Option.OUTPUT);
        String report = given.text(Option.CONFIG_REPORT);
        options.addAll((report == null ? shared : sectionOf(report, shared)).optionValues());
        options.removeIf(value -> KEPT_BACK.contains(value.option));
        if (commandLine.stream().anyMatch(value -> value.option == Option.LINES)) {
            options.removeIf(value -> OF_RANKING.contains(value.option));
        }
        options.addAll(commandLine);
        String directory = path.substring(0, path.lastIndexOf('/') + 1);
        for (String input : file.top.texts(OptionKeys.INPUTS)) {
            inputs.add(input.startsWith("/") || Storages.isRemote(input) ? input : directory + input);
        }
    }

    /** The options that say where the config is, and how to reach it. */
    private static List<OptionValue> running(List<OptionValue> commandLine) {
        List<OptionValue> some = new ArrayList<>(commandLine);
        some.removeIf(value -> value.option.topic != Option.Topic.RUNNING
                && value.option != Option.CONFIG
                && value.option != Option.CONFIG_REPORT);
        return some;
    }

    private Section sectionOf(String name, Section shared) {
        return Reports.named(name, new Reports(file.top, shared, file.keys, "").read(), file.name).section;
    }

    /** As in a nightly run, the config and its output are no logs, though its inputs may match them. */
    public List<Source> withoutOwnFiles(List<Source> found, Storage storage) {
        URI ownOutput = output == null ? file.location : InputFinder.locate(storage, file.directory, output);
        List<Source> logs = new ArrayList<>(found);
        logs.removeIf(source -> file.owns(source, ownOutput));
        return logs;
    }
}
