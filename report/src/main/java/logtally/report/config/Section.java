package logtally.report.config;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.query.Period;
import logtally.formats.write.OutputFormat;
import logtally.job.options.Given;
import logtally.job.options.Option;
import logtally.job.options.Settings;

/** Options, each with the place where it was written: the top level, a report, or these laid over one another. */
final class Section {
    /** As {@code nightly.toml, line 7}. */
    final String place;

    /** A switch that is turned off, or an empty list, has an entry with no uses. */
    private final Map<Option, List<Given>> uses = new EnumMap<>(Option.class);

    private final Map<Given, String> places = new HashMap<>();

    Section(String place) {
        this.place = place;
    }

    static Section ofCommandLine(List<Given> options) {
        Section section = new Section("the command line");
        for (Given given : options) {
            section.add(given.option, List.of(given), section.place);
        }
        return section;
    }

    void add(Option option, List<Given> givens, String where) {
        uses.putIfAbsent(option, new ArrayList<>());
        uses.get(option).addAll(givens);
        for (Given given : givens) {
            places.put(given, where);
        }
    }

    /** An option of {@code upper} replaces this section's, unless it is a filter or a Hadoop property. */
    Section under(Section upper, String newPlace) {
        Section both = new Section(newPlace);
        for (Section layer : List.of(this, upper)) {
            for (Map.Entry<Option, List<Given>> entry : layer.uses.entrySet()) {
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
    List<Given> givens() {
        List<Given> givens = new ArrayList<>();
        for (List<Given> ofOption : uses.values()) {
            givens.addAll(ofOption);
        }
        return givens;
    }

    /** Refuses a bad value, with its place. Side files are not opened. */
    Settings settings() {
        Settings settings = new Settings();
        for (Given given : givens()) {
            try {
                if (given.option != Option.LOOKUP && given.option != Option.GEOIP) {
                    settings.apply(given);
                    refuseIfSenseless(given);
                }
            } catch (Failure failure) {
                throw at(placeOf(given), failure);
            }
        }
        return settings;
    }

    private static void refuseIfSenseless(Given given) {
        boolean bounds = given.option == Option.SINCE || given.option == Option.UNTIL;
        if (bounds && given.text().toLowerCase(Locale.ROOT).strip().endsWith("day")) {
            throw given.wrong("a fixed date in a report (to limit history, set keep-days)");
        }
        if (given.option == Option.PER && !given.text().equalsIgnoreCase(Period.DAY.word())) {
            throw given.wrong("only day in a report (logtally rollup adds days up)");
        }
        if (given.option == Option.OUTPUT_FORMAT
                && !List.of(OutputFormat.CSV, OutputFormat.JSONL).contains(OutputFormat.named(given.text()))) {
            throw given.wrong("csv or jsonl in a report");
        }
    }

    String placeOf(Given given) {
        return places.getOrDefault(given, place);
    }

    static Failure at(String place, Failure failure) {
        return new Failure(failure.exitStatus(), place + ": " + failure.getMessage(), failure);
    }
}
