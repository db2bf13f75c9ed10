package logtally.nightly.config;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.toml.TomlFile;
import logtally.core.toml.TomlSection;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;

/** Reads the reports of a config, and the built-in ones. */
public final class Reports {
    /** Leaves room in a file's name for a day and a number, whatever the alphabet. */
    private static final int MAX_NAME = 50;

    private final TomlSection top;
    private final Section shared;
    private final OptionKeys keys;

    private final String formatsDigest;

    /** The digest of the user's formats is a part of each report's definition. */
    Reports(TomlSection top, Section shared, OptionKeys keys, String formatsDigest) {
        this.formatsDigest = formatsDigest;
        this.top = top;
        this.shared = shared;
        this.keys = keys;
    }

    /** The built-in ones if they are wanted, then the config's own, and last the one that counts lines by hour. */
    List<Report> read() {
        boolean hasOwn = top.has(OptionKeys.REPORTS)
                && !top.table(OptionKeys.REPORTS).keys().isEmpty();
        boolean builtIn = top.has(OptionKeys.BUILT_IN) ? top.flag(OptionKeys.BUILT_IN) : !hasOwn;
        if (!builtIn && !hasOwn) {
            throw top.wrong(OptionKeys.BUILT_IN, "'built-in' is false, and there is no [reports.NAME] table; add one");
        }
        // A report of the config takes the place of the built-in one that has its name.
        Map<String, TomlSection> tablesByName = new LinkedHashMap<>();
        List<TomlSection> sets = new ArrayList<>(builtIn ? List.of(builtInTables()) : List.of());
        sets.addAll(hasOwn ? List.of(top.table(OptionKeys.REPORTS)) : List.of());
        sets.forEach(tables -> tables.keys().forEach(name -> tablesByName.put(name, tables)));
        List<Report> reports = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        tablesByName.forEach((name, tables) -> {
            if (!isSafe(name) || !taken.add(name.toLowerCase(Locale.ROOT))) {
                throw tables.wrong(
                        name,
                        "'" + name + "' cannot name a report's directory; use up to " + MAX_NAME
                                + " letters, digits, - and _, begin with a letter or digit, and differ by more than case");
            }
            reports.add(report(name, tables.table(name), tables.placeOf(name)));
        });
        reports.add(hours(reports.get(0)));
        return reports;
    }

    private static TomlSection builtInTables() {
        return TomlFile.parse("the built-in reports", Config.defaults()).table(OptionKeys.REPORTS);
    }

    /** Whether a stored report has the name and the title of a built-in one. */
    public static boolean isBuiltIn(String name, ReportDefinition stored) {
        TomlSection tables = builtInTables();
        return tables.has(name) && stored.title.startsWith(tables.table(name).text(OptionKeys.TITLE));
    }

    /** Refuses a name that none of a config's reports has. */
    public static Report named(String name, List<Report> reports, String configName) {
        List<Report> listed = reports.subList(0, reports.size() - 1);
        return listed.stream()
                .filter(report -> report.name.equals(name))
                .findFirst()
                .orElseThrow(
                        () -> Failure.usage(Printable.of(configName + " has no report '" + name + "'; its reports are "
                                + listed.stream().map(report -> report.name).collect(joining(", ")))));
    }

    private static boolean isSafe(String name) {
        return isWord(name, "-_") && Character.isLetterOrDigit(name.charAt(0)) && name.length() <= MAX_NAME;
    }

    private static boolean isWord(String text, String punctuation) {
        return !text.isEmpty()
                && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0);
    }

    private Report report(String name, TomlSection table, String place) {
        Section section = shared.under(keys.ofReport(table, place), place);
        String title = table.has(OptionKeys.TITLE) ? table.text(OptionKeys.TITLE) : name;
        if (table.flag(OptionKeys.OUTSIDE)) {
            section.add(Option.WHERE, OptionKeys.each(Option.WHERE, outside()), table.placeOf(OptionKeys.OUTSIDE));
            title += top.has(OptionKeys.OWN_HOSTS) ? "" : " (own-hosts is not set)";
        }
        double maxBad = section.settings().maxBad;
        List<OptionValue> options = new ArrayList<>(section.optionValues());
        options.removeIf(value -> !ReportDefinition.holds(value.option));
        options.addAll(OptionKeys.each(Option.FORMATS, formatsDigest.isEmpty() ? List.of() : List.of(formatsDigest)));
        return new Report(name, new ReportDefinition(title, options), maxBad, table.flag(OptionKeys.OPTIONAL), section);
    }

    /** The conditions that a line's referrer is known, and is neither one of the site's hosts nor below one. */
    private List<String> outside() {
        Set<String> hosts = new TreeSet<>();
        for (String host : top.texts(OptionKeys.OWN_HOSTS)) {
            if (!isWord(host, "._-")) {
                throw top.wrong(
                        OptionKeys.OWN_HOSTS, "'own-hosts' takes names such as example.org, not '" + host + "'");
            }
            hosts.add(host.toLowerCase(Locale.ROOT).replace(".", "\\."));
        }
        return hosts.isEmpty()
                ? List.of("referer_host!=-")
                : List.of("referer_host!=-", "referer_host!~(^|\\.)(" + String.join("|", hosts) + ")$");
    }

    /** The report that counts all lines by hour. It parses them as {@code model} does, so that the two share one scan. */
    private static Report hours(Report model) {
        List<OptionValue> options = new ArrayList<>(OptionKeys.each(Option.FIELDS, List.of("hour")));
        for (OptionValue optionValue : model.definition.options) {
            if (optionValue.option.topic == Option.Topic.FIELDS
                    || optionValue.option == Option.ENCODING
                    || optionValue.option == Option.FORMATS) {
                options.add(optionValue);
            }
        }
        return new Report(
                Report.HOURS, new ReportDefinition("Lines by hour", options), model.maxBad, false, model.section);
    }
}
