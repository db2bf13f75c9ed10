package logtally.nightly.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.core.toml.TomlFile;
import logtally.core.toml.TomlSection;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import logtally.formats.storage.Storages;
import logtally.job.options.Platform;
import logtally.job.options.Settings;

/** The file of a nightly config, found and parsed. */
final class ConfigFile {
    /** As the user wrote it. */
    final String name;

    final URI location;
    final URI directory;
    final TomlSection top;
    final OptionKeys keys;

    private ConfigFile(String name, Storage storage) throws IOException {
        this.name = name;
        location = storage.locate(name);
        directory = requireNonNull(storage.parent(location));
        keys = new OptionKeys(directory);
        try (InputStream in = storage.open(location, 0)) {
            top = TomlFile.read(name, in);
        }
    }

    /** A path with no scheme names a local file if there is one, also under {@code hadoop jar}. */
    static ConfigFile load(String path, Settings commandLine) {
        Storage local = new LocalStorage();
        try {
            boolean isLocal = !Storages.isRemote(path) && local.stat(local.locate(path)) != null;
            return new ConfigFile(path, isLocal ? local : new Platform(commandLine, List.of(path)).storage);
        } catch (IOException e) {
            throw new Failure(2, "cannot read the config " + path + ": " + Failure.reason(e), e);
        }
    }

    /** Whether the source is this file, or lies in the output. */
    boolean owns(Source source, URI output) {
        URI place = source.location.normalize();
        return place.equals(location.normalize()) || place.toString().startsWith(output.normalize() + "/");
    }
}
