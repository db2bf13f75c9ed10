package logtally.nightly.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URI;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.toml.TomlSection;
import logtally.formats.find.InputFinder;
import logtally.job.Planner;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Platform;
import logtally.job.options.Settings;

/** A nightly config, with the options of the command line laid over its top level. */
public final class Config {
    /** The options that no nightly run takes. */
    public static final Set<Option> OF_ONE_QUESTION = Set.of(
            Option.APPROX,
            Option.COMPARE,
            Option.OVERLAP,
            Option.COHORTS,
            Option.OVERWRITE,
            Option.PARTITIONED,
            Option.LINES,
            Option.SAMPLE,
            Option.PER_DAY_FILES,
            Option.CONFIG,
            Option.CONFIG_REPORT);

    private static final int MAX_KEEP_DAYS = 100_000;

    public final URI file;
    public final URI directory;
    public final List<String> inputs;
    public final URI output;

    /** The last is the one that counts lines by hour. */
    public final List<Report> reports;

    /** The options of the config's top level. */
    public final Settings settings;

    public final Platform platform;
    /** What the pages call the site: {@code site}, or the first of {@code own-hosts}, or the config's name. */
    public final String site;

    /** Whether the config has the key {@code built-in}, and so says if the built-in reports are wanted. */
    public final boolean choosesBuiltIn;

    private final OptionalInt keepDays;
    private final Map<String, SideFile> sideFiles = new HashMap<>();

    private final ConfigFile source;

    private Config(ConfigFile source, Section overrides) {
        this.source = source;
        String name = source.name;
        TomlSection top = source.top;
        OptionKeys keys = source.keys;
        file = source.location;
        directory = source.directory;
        Section shared = keys.ofTop(top, name).under(overrides, name);
        settings = shared.settings();
        reports = new Reports(top, shared, keys, settings.formats().digest()).read();
        checkQueries(reports);
        choosesBuiltIn = top.has(OptionKeys.BUILT_IN);
        keepDays = keepDays(top);
        site = site(top);
        inputs = top.texts(OptionKeys.INPUTS);
        String outputPath = Objects.requireNonNullElse(settings.text(Option.OUTPUT), "");
        if (inputs.isEmpty() || outputPath.isEmpty()) {
            throw Failure.usage(name + " must say where the logs are and where the reports go, as in"
                    + " inputs = [\"logs/access.log*\"] and output = \"reports\"");
        }
        List<String> paths = new ArrayList<>(inputs);
        paths.addAll(List.of(outputPath, file.toString()));
        platform = new Platform(settings, paths);
        output = overrides.settings().has(Option.OUTPUT)
                ? platform.storage.locate(outputPath)
                : InputFinder.locate(platform.storage, directory, outputPath);
    }

    public static Config load(String path, List<OptionValue> commandLine) {
        Section overrides = Section.ofCommandLine(commandLine);
        return new Config(ConfigFile.load(path, overrides.settings()), overrides);
    }

    /** Whether the source is the config itself or lies in its output, and so is no log. */
    public boolean owns(Source found) {
        return source.owns(found, output);
    }

    /** The built-in reports, as TOML. */
    public static String defaults() {
        try (InputStream in = requireNonNull(Config.class.getResourceAsStream("defaults.toml"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.io("cannot read the built-in reports", e);
        }
    }

    private static void checkQueries(List<Report> reports) {
        try {
            reports.forEach(report -> report.definition.query());
        } catch (Failure failure) {
            throw Queries.placed(failure, reports, ReportDefinition::query);
        }
    }

    private String site(TomlSection top) {
        if (top.has(OptionKeys.SITE)) {
            return top.text(OptionKeys.SITE);
        }
        List<String> hosts = top.texts(OptionKeys.OWN_HOSTS);
        return hosts.isEmpty() ? fileName().replaceFirst("\\.toml$", "") : hosts.get(0);
    }

    public String fileName() {
        return new File(file.getPath()).getName();
    }

    private static OptionalInt keepDays(TomlSection top) {
        if (!top.has(OptionKeys.KEEP_DAYS)) {
            return OptionalInt.empty();
        }
        String text = top.text(OptionKeys.KEEP_DAYS);
        BigInteger days = Query.isNumber(text) ? new BigInteger(text) : BigInteger.ZERO;
        if (days.signum() == 0) {
            throw top.wrong(
                    OptionKeys.KEEP_DAYS,
                    "'keep-days' takes a whole number from 1, not '" + text + "'; leave it out to keep all days");
        }
        return OptionalInt.of(days.min(BigInteger.valueOf(MAX_KEEP_DAYS)).intValue());
    }

    /** Today and the {@code keep-days} before it are kept. In days since 1970. */
    public int firstKeptDay(Clock clock) {
        if (keepDays.isEmpty()) {
            return Integer.MIN_VALUE;
        }
        String zone = Objects.requireNonNullElse(
                settings.text(Option.TZ), Objects.requireNonNullElse(settings.text(Option.INPUT_TZ), "Z"));
        return (int) LocalDate.now(clock.withZone(ZoneId.of(zone))).toEpochDay() - keepDays.getAsInt();
    }

    /**
     * Remote writes wait, so many threads help. Local ones hardly do, and more threads than cores would only starve the
     * JIT.
     */
    public int writingThreads() {
        boolean local = "file".equals(output.getScheme());
        return local ? Math.min(Planner.OPENING_THREADS, settings.resources.width) : Planner.OPENING_THREADS;
    }

    /** Opens the side files and compiles the patterns of some reports. */
    public Queries queriesOf(List<Report> some) {
        return new Queries(some, settings.reading(/* detects= */ true), sideFiles);
    }
}
