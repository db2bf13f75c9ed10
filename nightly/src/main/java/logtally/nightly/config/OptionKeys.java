package logtally.nightly.config;

import static java.util.stream.Collectors.toList;

import java.net.URI;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import logtally.core.Typos;
import logtally.core.toml.TomlSection;
import logtally.formats.storage.Storages;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;

/** Turns the keys of a table into the options of the same names. */
final class OptionKeys {
    static final String INPUTS = "inputs";
    static final String KEEP_DAYS = "keep-days";
    static final String OWN_HOSTS = "own-hosts";
    static final String SITE = "site";
    static final String BUILT_IN = "built-in";
    static final String HADOOP = "hadoop";
    static final String REPORTS = "reports";
    static final String TITLE = "title";
    static final String OPTIONAL = "optional";
    static final String OUTSIDE = "outside";

    private static final List<String> OF_TOP = List.of(INPUTS, KEEP_DAYS, OWN_HOSTS, SITE, BUILT_IN, HADOOP, REPORTS);
    private static final List<String> OF_REPORT = List.of(TITLE, OPTIONAL, OUTSIDE);

    private static final Set<Option> LISTS = EnumSet.of(
            Option.GREP,
            Option.VGREP,
            Option.WHERE,
            Option.MEASURE,
            Option.FAIL_IF,
            Option.ALIAS,
            Option.EXTRACT,
            Option.LET,
            Option.LOOKUP,
            Option.GEOIP,
            Option.FORMATS);

    private static final Set<Option> LOCAL_PATHS =
            EnumSet.of(Option.LOOKUP, Option.GEOIP, Option.FORMATS, Option.TEMP_DIR, Option.SUMMARY);

    private static final Set<Option> OF_ROLLUP = EnumSet.of(Option.COMPARE, Option.OVERLAP, Option.COHORTS);

    /** The config's directory, where relative paths start. */
    private final URI directory;

    OptionKeys(URI directory) {
        this.directory = directory;
    }

    Section ofTop(TomlSection table, String place) {
        Section section = section(table, place, OF_TOP);
        if (table.has(HADOOP)) {
            section.add(
                    Option.PROPERTY, each(Option.PROPERTY, table.table(HADOOP).assignments()), table.placeOf(HADOOP));
        }
        return section;
    }

    Section ofReport(TomlSection table, String place) {
        for (String key : table.keys()) {
            Option option = Option.spelled("--" + key);
            boolean ofRun = option == null ? OF_TOP.contains(key) : isOfRun(option);
            if (ofRun) {
                throw table.wrong(key, "'" + key + "' holds for all reports; move it above the first [table]");
            }
        }
        return section(table, place, OF_REPORT);
    }

    /** Whether the option must be the same for all reports, which are computed in one pass over the same bytes. */
    private static boolean isOfRun(Option option) {
        return isKey(option)
                && (option == Option.ENCODING || (!ReportDefinition.holds(option) && option != Option.MAX_BAD));
    }

    private static boolean isKey(Option option) {
        return !Config.OF_ONE_QUESTION.contains(option)
                && option != Option.EXPLAIN
                && option != Option.DEBUG
                && !option.isHadoops()
                && option.topic != Option.Topic.LIVE
                && option.topic != Option.Topic.REPORT
                && option.topic != Option.Topic.OTHER;
    }

    private Section section(TomlSection table, String place, List<String> ownKeys) {
        Section section = new Section(place);
        for (String key : table.keys()) {
            if (!ownKeys.contains(key)) {
                Option option = optionOf(table, key);
                section.add(option, optionValues(table, key, option), table.placeOf(key));
            }
        }
        return section;
    }

    private static Option optionOf(TomlSection table, String key) {
        Option option = Option.spelled("--" + key);
        if (option != null && isKey(option)) {
            return option;
        }
        if (option != null) {
            String wayOut = OF_ROLLUP.contains(option) ? "ask it of the stored days with logtally rollup" : "remove it";
            throw table.wrong(key, "'" + key + "' makes no sense in a config; " + wayOut);
        }
        if (OF_REPORT.contains(key)) {
            throw table.wrong(key, "'" + key + "' belongs in a [reports.NAME] table");
        }
        List<String> known = new ArrayList<>(OF_TOP);
        known.addAll(OF_REPORT);
        for (Option each : Option.values()) {
            if (isKey(each)) {
                known.add(each.toString().substring("--".length()));
            }
        }
        String nearest = Typos.nearest(key, known);
        throw table.wrong(
                key,
                "unknown key '" + key + "'; "
                        + (nearest == null
                                ? "the keys are the long options of logtally help all"
                                : "did you mean '" + nearest + "'?"));
    }

    private List<OptionValue> optionValues(TomlSection table, String key, Option option) {
        if (option.arity() == 0) {
            return table.flag(key) ? List.of(new OptionValue(option, List.of())) : List.of();
        }
        if (option == Option.SED) {
            return table.pairs(key).stream()
                    .map(pair -> new OptionValue(option, pair))
                    .collect(toList());
        }
        UnaryOperator<String> paths = path -> localPath(table, key, path);
        return values(table, key, option).stream()
                .map(value -> new OptionValue(
                        option, List.of(LOCAL_PATHS.contains(option) ? paths.apply(value) : value), paths))
                .collect(toList());
    }

    private static List<String> values(TomlSection table, String key, Option option) {
        if (option == Option.FIELDS || option == Option.BY) {
            return table.texts(key).isEmpty() ? List.of() : List.of(String.join(",", table.texts(key)));
        }
        if ((option == Option.ALIAS || option == Option.LET) && table.isTable(key)) {
            return table.table(key).assignments();
        }
        return LISTS.contains(option) ? table.texts(key) : List.of(table.text(key));
    }

    private String localPath(TomlSection table, String key, String path) {
        if (path.startsWith("/")) {
            return path;
        }
        if (!"file".equals(directory.getScheme()) || Storages.isRemote(path)) {
            throw table.wrong(key, "'" + key + "' must be on this machine; give its path from /");
        }
        return directory.getPath() + "/" + path;
    }

    static List<OptionValue> each(Option option, List<String> values) {
        return values.stream()
                .map(value -> new OptionValue(option, List.of(value)))
                .collect(toList());
    }
}
