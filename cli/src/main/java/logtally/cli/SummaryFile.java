package logtally.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import logtally.core.Failure;
import logtally.core.account.Summary;
import logtally.core.input.Slice;
import logtally.formats.storage.Entry;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import logtally.job.options.Option;
import logtally.job.options.Settings;
import org.jspecify.annotations.Nullable;

/** The file of {@code --summary}, if one was asked for. A wrong place for it is refused before the run. */
final class SummaryFile {
    private final @Nullable Path file;

    SummaryFile(Settings settings) {
        String name = settings.text(Option.SUMMARY);
        file = name == null ? null : Path.of(name);
        if (file != null && !canBeWritten(file.toAbsolutePath())) {
            throw Failure.usage(
                    "--summary " + name + " must be a file in a local directory that exists and can be written");
        }
    }

    private static boolean canBeWritten(Path path) {
        if (Files.exists(path)) {
            return !Files.isDirectory(path) && Files.isWritable(path);
        }
        return Files.isWritable(path.resolveSibling("."));
    }

    /** The directory of {@code -o} holds nothing but the result. */
    void refuseInside(@Nullable Entry output) throws IOException {
        if (file != null && output != null && isSame(output, stat(file.resolveSibling(".")))) {
            throw Failure.usage("--summary " + file + " is inside --output, which gets a _summary.json of its own");
        }
    }

    /** Refuses a summary file that is also an input: it would replace a log, or an earlier summary would be counted. */
    void refuseAmong(List<Slice> inputs, Storage storage) throws IOException {
        Entry existing = file == null ? null : stat(file);
        if (existing == null || existing.size == 0) {
            return;
        }
        for (Slice input : inputs) {
            if (input.source.size == existing.size && isSame(existing, storage.stat(input.source.location))) {
                throw Failure.usage(
                        "--summary " + file + " is among the inputs; write it elsewhere, or begin its name with _");
            }
        }
    }

    private static @Nullable Entry stat(Path path) throws IOException {
        return new LocalStorage().stat(path.toUri());
    }

    private static boolean isSame(Entry one, @Nullable Entry other) {
        return other != null && one.identity.equals(other.identity);
    }

    void write(Summary summary) {
        try {
            if (file != null) {
                Files.writeString(file, summary.toJson());
            }
        } catch (IOException e) {
            throw Failure.io("cannot write " + file, e);
        }
    }
}
