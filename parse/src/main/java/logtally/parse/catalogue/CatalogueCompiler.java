package logtally.parse.catalogue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Wire;
import logtally.core.toml.TomlFile;
import logtally.core.toml.TomlSection;

/** A step of the build: checks the built-in formats' files, and packs them into the one file that a run reads. */
public final class CatalogueCompiler {
    private static final String INDEX = "index.txt";

    private CatalogueCompiler() {}

    /** Takes the directory that holds the files. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        Wire.Writer out = new Wire.Writer();
        for (String line : Files.readAllLines(directory.resolve(INDEX))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                TomlSection table = TomlFile.parse(line + ".toml", Files.readString(directory.resolve(line + ".toml")));
                FormatSpec spec = new FormatSpec(table, FormatSpec.Origin.BUILT_IN).checked();
                if (!spec.name.equals(line)) {
                    throw table.wrong(FormatSpec.NAME, "a built-in format has the name of its file");
                }
                Catalogue.Entry.write(spec, out);
            }
        }
        Files.write(directory.resolve(Catalogue.COMPILED), out.toBytes());
    }
}
