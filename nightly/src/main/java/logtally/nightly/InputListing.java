package logtally.nightly;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Source;
import logtally.formats.find.InputFinder;
import logtally.formats.storage.Storage;
import logtally.job.Planner;
import logtally.nightly.config.Config;

/** The files that a config's {@code inputs} name, and what is wrong with inputs that name none. */
final class InputListing {
    final List<Source> sources = new ArrayList<>();
    /** Each fails the run, though the rest is published. */
    final List<String> faults = new ArrayList<>();

    final List<String> warnings = new ArrayList<>();

    InputListing(Config config, Storage storage) {
        List<String> unmatched = new ArrayList<>();
        for (Source source : new InputFinder(storage, Planner.OPENING_THREADS)
                .findUnder(config.directory, config.inputs, unmatched::add)) {
            if (source.isPipe()) {
                throw Failure.usage(source + " is a pipe or a device, and a report reads only files; narrow 'inputs'");
            }
            if (!config.owns(source)) {
                sources.add(source);
            }
        }
        if (sources.isEmpty()) {
            faults.add("no file matches 'inputs': " + Printable.of(String.join(", ", config.inputs)));
            return;
        }
        if (sources.stream().allMatch(source -> source.size == 0)) {
            warnings.add("all files that match 'inputs' are empty");
        }
        for (String glob : unmatched) {
            String message = "no file matches " + Printable.of(glob) + " in 'inputs'";
            // A glob may wait for the first rotation, but a directory that is not there is a typo or a lost mount.
            if (new InputFinder(storage, 1).hasDirectory(config.directory, glob)) {
                warnings.add(message);
            } else {
                faults.add(message + ", and its directory does not exist");
            }
        }
    }
}
