package logtally.web.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import logtally.core.Printable;
import logtally.formats.storage.Storages;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;

/** What the parts of a view of the logs all need: its address, and the commands that ask the same. */
public final class ExploreQuestion {
    /** What the links lead on from. */
    final ExploreUrl url;

    /** The filters that the address cannot remove. */
    final List<String> fixedFilters = new ArrayList<>();

    final List<String> inputs = new ArrayList<>();

    private final String counted;
    private final List<OptionValue> options = new ArrayList<>();

    /** {@code given} are the options of the command line or the config. */
    public ExploreQuestion(ExploreUrl asked, List<OptionValue> given, List<String> inputs) {
        url = asked.without(ExploreUrl.Part.COUNTED);
        counted = asked.text(ExploreUrl.Part.COUNTED);
        for (OptionValue value : given) {
            if (value.option.topic == Option.Topic.ASKING) {
                fixedFilters.add(Printable.of((value.option == Option.WHERE ? "" : value.option + " ") + value.text()));
            }
            // A header or a Hadoop property may be a secret, which must not reach a screen or a ticket.
            if (value.option != Option.HEADER && value.option.topic != Option.Topic.RUNNING) {
                options.add(value);
            }
        }
        options.addAll(url.options());
        inputs.forEach(input -> this.inputs.add((input.startsWith("-") ? "./" : "") + Storages.withoutSecrets(input)));
    }

    /** These words, and then the filters and the inputs. */
    String command(List<String> first) {
        List<String> words = new ArrayList<>(first);
        for (OptionValue value : options) {
            words.add(value.option.toString());
            words.addAll(value.values);
        }
        words.addAll(inputs);
        return Printable.of(words.stream().map(Commands::quoted).collect(Collectors.joining(" ", "logtally ", "")));
    }

    /** Says how the logs differ from the nightly page that led here; empty if they do not. */
    String againstReport(long records, long rejected) {
        long before = counted.matches("\\d{1,18}") ? Long.parseLong(counted) : records;
        String report = "The report counted " + Numbers.counted(before, "line") + " here";
        // A rejected line may have been among those that the report counted.
        if (records + rejected < before) {
            return records == 0
                    ? report + ", but their logs are gone: the inputs no longer hold any of them."
                    : report + ", but some of their logs are gone: the inputs now hold " + Numbers.grouped(records)
                            + ".";
        }
        return records == before ? "" : report + ". The logs now give " + Numbers.grouped(records) + ".";
    }
}
