package logtally.job.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Reading;
import logtally.core.toml.TomlFile;
import logtally.job.SampleCheck;
import logtally.parse.catalogue.FormatSpec;

/** The log formats that the user has written: read from their files, and checked against their own samples. */
public final class UserFormats {
    private static final String EXTENSION = ".toml";

    /** As {@link Reading#formats}. */
    public final List<String> compiled = new ArrayList<>();

    /** By name, in the order in which they are tried. */
    public final Map<String, FormatSpec> specs = new LinkedHashMap<>();

    public final Map<String, Path> files = new HashMap<>();

    /** Each of {@code given} must be there, and the {@code directories} need not. Of two formats with one name, the first counts. */
    UserFormats(List<Path> given, List<Path> directories) {
        for (Path path : given) {
            add(path);
        }
        for (Path directory : directories) {
            if (directory.toFile().isDirectory()) {
                add(directory);
            }
        }
        for (FormatSpec spec : specs.values()) {
            compiled.add(spec.compiled().toBase64());
        }
        for (FormatSpec spec : specs.values()) {
            SampleCheck.check(spec, Reading.DEFAULT.withFormats(compiled));
        }
    }

    /** The user's own, and then the machine's. */
    static List<Path> directories(Map<String, String> environment) {
        String config = environment.getOrDefault("XDG_CONFIG_HOME", "");
        if (!config.startsWith("/")) {
            config = environment.getOrDefault("HOME", "/nonexistent") + "/.config";
        }
        return List.of(Path.of(config, "logtally", "formats"), Path.of("/etc/logtally/formats"));
    }

    private void add(Path path) {
        try {
            for (Path file : Files.isDirectory(path) ? filesIn(path) : List.of(path)) {
                try (InputStream in = Files.newInputStream(file)) {
                    FormatSpec spec =
                            new FormatSpec(TomlFile.read(file.toString(), in), FormatSpec.Origin.USER).checked();
                    specs.putIfAbsent(spec.name, spec);
                    files.putIfAbsent(spec.name, file);
                }
            }
        } catch (IOException e) {
            throw new Failure(
                    2, "cannot read the formats in " + Printable.of(path.toString()) + ": " + Failure.reason(e), e);
        }
    }

    /** In the order of their names. Editors leave hidden files beside those that are open. */
    private static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> listed = Files.list(directory)) {
            return listed.filter(file -> file.toString().endsWith(EXTENSION)
                            && !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .collect(toList());
        }
    }

    /** Changes with anything that decides how logs are read, and not with comments or samples. Empty if there are no formats. */
    public String digest() {
        return compiled.isEmpty()
                ? ""
                : UUID.nameUUIDFromBytes(String.join(" ", compiled).getBytes(UTF_8))
                        .toString();
    }
}
