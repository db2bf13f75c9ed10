package logtally.report.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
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
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.formats.read.InputFinder;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.Platform;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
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
            Option.PER_DAY_FILES);

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_KEEP_DAYS = 100_000;

    public final URI file;
    public final URI directory;
    public final List<String> inputs;
    public final URI output;

    /** The last is the one that counts lines by hour. */
    public final List<Report> reports;

    /** Of the top level. */
    public final Settings settings;

    public final Platform platform;
    /** What the pages call the site: {@code site}, or the first of {@code own-hosts}, or the config's name. */
    public final String site;

    private final OptionalInt keepDays;
    private final Map<String, SideFile> sideFiles = new HashMap<>();

    private Config(String name, URI file, Storage storage, List<OptionValue> commandLine) {
        this.file = file;
        directory = requireNonNull(storage.parent(file));
        Table top = Table.parse(name, read(name, file, storage));
        OptionKeys keys = new OptionKeys(directory);
        Section overrides = Section.ofCommandLine(commandLine);
        Section shared = keys.ofTop(top, name).under(overrides, name);
        settings = shared.settings();
        reports = new Reports(top, shared, keys).read();
        checkQueries(reports);
        keepDays = keepDays(top);
        site = site(top);
        inputs = top.has(OptionKeys.INPUTS) ? top.texts(OptionKeys.INPUTS) : List.of();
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

    /** A path with no scheme names a local file if there is one, also under {@code hadoop jar}. */
    public static Config load(String path, List<OptionValue> commandLine) {
        Storage storage = new LocalStorage();
        try {
            if (Storages.isRemote(path) || storage.stat(storage.locate(path)) == null) {
                storage = new Platform(Section.ofCommandLine(commandLine).settings(), List.of(path)).storage;
            }
        } catch (IOException e) {
            throw unreadable(path, e);
        }
        return new Config(path, storage.locate(path), storage, commandLine);
    }

    /** The built-in reports, as TOML. */
    public static String defaults() {
        try (InputStream in = requireNonNull(Config.class.getResourceAsStream("defaults.toml"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw Failure.io("cannot read the built-in reports", e);
        }
    }

    private static String read(String name, URI file, Storage storage) {
        try (InputStream in = storage.open(file, 0)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw Failure.usage(name + " is over 1 MiB, too large for a config; logs go in its inputs");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new Failure(2, name + " is not in UTF-8; save it as UTF-8", e);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static Failure unreadable(String name, IOException cause) {
        return new Failure(2, "cannot read the config " + name + ": " + Failure.reason(cause), cause);
    }

    private static void checkQueries(List<Report> reports) {
        try {
            reports.forEach(report -> report.definition.query());
        } catch (Failure failure) {
            throw Queries.placed(failure, reports, ReportDefinition::query);
        }
    }

    private String site(Table top) {
        if (top.has(OptionKeys.SITE)) {
            return top.text(OptionKeys.SITE);
        }
        List<String> hosts = top.has(OptionKeys.OWN_HOSTS) ? top.texts(OptionKeys.OWN_HOSTS) : List.of();
        return hosts.isEmpty() ? fileName().replaceFirst("\\.toml$", "") : hosts.get(0);
    }

    public String fileName() {
        return new File(file.getPath()).getName();
    }

    private static OptionalInt keepDays(Table top) {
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
        String zone = Objects.requireNonNullElse(settings.text(Option.TZ), "Z");
        return (int) LocalDate.now(clock.withZone(ZoneId.of(zone))).toEpochDay() - keepDays.getAsInt();
    }

    /** Opens the side files and compiles the patterns of some reports. */
    public Queries queriesOf(List<Report> some) {
        return new Queries(some, sideFiles);
    }
}
