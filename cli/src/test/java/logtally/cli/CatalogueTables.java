package logtally.cli;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.input.Reading;
import logtally.core.query.Parsing;
import logtally.core.toml.TomlSection;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.detect.Formats;

/** The manual's tables of the built-in formats, in Markdown. */
final class CatalogueTables {
    private static final String FILES = "../../parse/src/main/resources/logtally/parse/catalogue/";

    private CatalogueTables() {}

    static String all() {
        List<FormatSpec> specs = Catalogue.BUILT_IN.all().stream()
                .map(spec -> Catalogue.fileOf(spec.name))
                .toList();
        StringBuilder out = new StringBuilder(
                "## Formats\n\nIn the order of detection.\n\n| `--log-format` | reads | its own fields |\n|---|---|---|\n");
        specs.stream()
                .filter(spec -> spec.readsFiles() && spec.telling == null)
                .forEach(spec -> row(out, link(spec), spec.about() + writers(spec), codes(ownFields(spec))));
        out.append(
                "\n## Envelopes\n\n| `--sample` says | written by | a line | names that mean the inner record's |\n|---|---|---|---|\n");
        specs.stream()
                .filter(spec -> spec.envelope != null)
                .forEach(spec -> row(
                        out,
                        link(spec),
                        spec.about(),
                        codes(List.of(spec.samples().get(0).text)),
                        codes(spec.envelope.innerFirst)));
        out.append(
                "\n## Shapes\n\nA record of JSON, pairs or W3C is of a shape if it has any of its telling names.\n\n| shape | is | telling names |\n|---|---|---|\n");
        specs.stream()
                .filter(spec -> spec.telling != null && (spec.table.has("names") || spec.under != null))
                .forEach(spec -> row(
                        out, link(spec), spec.about(), spec.telling.isEmpty() ? "any record" : codes(spec.telling)));
        out.append("\n## Exports\n\n| of | the records lie under | copied into each |\n|---|---|---|\n");
        specs.forEach(spec -> spec.exports.forEach(export ->
                row(out, link(spec), codes(List.of(String.join(".", export.path))), codes(export.inherited))));
        out.append(
                "\n## Names\n\nA name comes from the first of its fields that has a value.\n\n| in | names, and the fields that they come from |\n|---|---|\n");
        specs.stream()
                .filter(spec -> spec.table.has("names"))
                .forEach(spec -> row(out, link(spec), sources(spec.table.table("names"))));
        return out.toString();
    }

    static void row(StringBuilder out, String... cells) {
        out.append(Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
    }

    private static String link(FormatSpec spec) {
        return "[`" + spec.name + "`](" + FILES + spec.name + ".toml)";
    }

    static String codes(Collection<String> texts) {
        return texts.stream().map(text -> "`" + text + "`").collect(joining(", "));
    }

    private static String writers(FormatSpec spec) {
        List<String> writers = spec.samples().stream()
                .map(sample -> sample.about)
                .filter(about -> !about.isEmpty())
                .toList();
        return writers.isEmpty() ? "" : ": " + String.join("; ", writers);
    }

    private static Collection<String> ownFields(FormatSpec spec) {
        return spec.engine() == FormatEngine.LINES
                ? List.of()
                : new Formats(new Parsing.Builder().build(), Reading.DEFAULT)
                        .named(spec.name)
                        .scanner("")
                        .ownNames();
    }

    private static String sources(TomlSection names) {
        return names.keys().stream()
                .map(name -> "**" + name + "** "
                        + names.tables(name, "field").stream()
                                .map(CatalogueTables::source)
                                .distinct()
                                .collect(joining(", ")))
                .collect(joining("; "));
    }

    private static String source(TomlSection source) {
        String fields = Stream.of("field", "clock", "sum", "from", "to")
                .flatMap(key -> source.texts(key).stream())
                .map(field -> "`" + field + "`")
                .collect(joining(source.has("from") ? " to " : " + "));
        return source.has("value")
                ? "else `" + source.text("value") + "`"
                : fields + (source.has("unit") ? " in " + source.text("unit") : "");
    }
}
