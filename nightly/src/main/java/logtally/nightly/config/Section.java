package logtally.nightly.config;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.formats.write.OutputFormat;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import logtally.job.options.TimeBound;

/** Options, each with the place where it was written: the top level, a report, or these laid over one another. */
final class Section {
    /** As {@code nightly.toml, line 7}. */
    final String place;

    /**
     * The values of each option. A flag that is false, or an empty list, has an entry with none, so that it overrides a
     * lower layer.
     */
    private final Map<Option, List<OptionValue>> uses = new EnumMap<>(Option.class);

    private final Map<OptionValue, String> places = new HashMap<>();

    Section(String place) {
        this.place = place;
    }

    static Section ofCommandLine(List<OptionValue> options) {
        Section section = new Section("the command line");
        for (OptionValue optionValue : options) {
            section.add(optionValue.option, List.of(optionValue), section.place);
        }
        return section;
    }

    void add(Option option, List<OptionValue> values, String where) {
        uses.computeIfAbsent(option, unused -> new ArrayList<>()).addAll(values);
        values.forEach(value -> places.put(value, where));
    }

    /** An option of {@code upper} replaces this section's, unless it is a filter or a Hadoop property. */
    Section under(Section upper, String newPlace) {
        Section both = new Section(newPlace);
        for (Section layer : List.of(this, upper)) {
            for (Map.Entry<Option, List<OptionValue>> entry : layer.uses.entrySet()) {
                if (!adds(entry.getKey())) {
                    both.uses.remove(entry.getKey());
                }
                both.add(entry.getKey(), entry.getValue(), layer.place);
            }
            both.places.putAll(layer.places);
        }
        return both;
    }

    private static boolean adds(Option option) {
        return option == Option.WHERE || option == Option.GREP || option == Option.VGREP || option == Option.PROPERTY;
    }

    /** In the order of the table of options, so that the order of a config's keys means nothing. */
    List<OptionValue> optionValues() {
        return uses.values().stream().flatMap(List::stream).collect(toList());
    }

    /** Refuses a bad value, with its place. Side files are not opened. */
    Settings settings() {
        Settings settings = new Settings();
        for (OptionValue optionValue : optionValues()) {
            try {
                if (optionValue.option != Option.LOOKUP && optionValue.option != Option.GEOIP) {
                    settings.apply(optionValue);
                    refuseIfUnsupported(optionValue);
                }
            } catch (Failure failure) {
                throw at(placeOf(optionValue), failure);
            }
        }
        return settings;
    }

    private static void refuseIfUnsupported(OptionValue optionValue) {
        boolean bounds = optionValue.option == Option.SINCE || optionValue.option == Option.UNTIL;
        if (bounds && TimeBound.isRelative(optionValue.text())) {
            throw optionValue.wrong("a fixed date in a report (to limit history, set keep-days)");
        }
        if (bounds && !optionValue.text().strip().matches("(?i)[+-]?\\d+-\\d\\d-\\d\\d([T ][\\d:.]+)?")) {
            throw optionValue.wrong("2025-03-10 or 2025-03-10T14:05 in a report (a zone goes in tz)");
        }
        if (optionValue.option == Option.PER && !optionValue.text().equalsIgnoreCase(Period.DAY.word())) {
            throw optionValue.wrong("only day in a report (logtally rollup adds days up)");
        }
        if (optionValue.option == Option.OUTPUT_FORMAT
                && !List.of(OutputFormat.CSV, OutputFormat.JSONL).contains(OutputFormat.named(optionValue.text()))) {
            throw optionValue.wrong("csv or jsonl in a report");
        }
    }

    String placeOf(OptionValue optionValue) {
        return places.getOrDefault(optionValue, place);
    }

    static Failure at(String place, Failure failure) {
        return new Failure(failure.exitStatus(), place + ": " + failure.getMessage(), failure);
    }
}
