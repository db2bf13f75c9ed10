package logtally.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.Typos;
import logtally.job.options.Settings;
import logtally.job.options.UserFormats;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;

/** {@code logtally formats [NAME]}. */
final class FormatsCommand {
    private FormatsCommand() {}

    /** Returns what is to be printed. */
    static String run(CommandLine line) throws IOException {
        if (line.operands.size() > 1) {
            throw Failure.usage("logtally formats takes one name at most, as in logtally formats combined");
        }
        UserFormats own = Settings.of(line.options).formats();
        List<FormatSpec> builtIn = Catalogue.BUILT_IN.all();
        builtIn.removeIf(spec -> own.specs.containsKey(spec.name));
        return line.operands.isEmpty() ? list(own, builtIn) : textOf(line.operands.get(0), own, builtIn);
    }

    private static String list(UserFormats own, List<FormatSpec> builtIn) {
        StringBuilder out = new StringBuilder();
        for (FormatSpec spec : own.specs.values()) {
            Help.entry(
                    spec.name,
                    Printable.of(spec.about() + " (" + own.files.get(spec.name) + ")")
                            .strip(),
                    out);
        }
        builtIn.sort(Comparator.comparing(spec -> spec.name));
        for (FormatSpec spec : builtIn) {
            Help.entry(spec.name, Catalogue.fileOf(spec.name).about().replace("`", ""), out);
        }
        return out.toString();
    }

    private static String textOf(String name, UserFormats own, List<FormatSpec> builtIn) throws IOException {
        Path file = own.files.get(name);
        if (file != null) {
            return Files.readString(file);
        }
        List<String> names = new ArrayList<>(own.specs.keySet());
        builtIn.forEach(spec -> names.add(spec.name));
        if (!names.contains(name)) {
            String nearest = Typos.nearest(name, names);
            throw Failure.usage("there is no format '" + Printable.of(name) + "'; "
                    + (nearest == null ? "logtally formats lists them" : "did you mean '" + nearest + "'?"));
        }
        return Catalogue.textOf(name);
    }
}
