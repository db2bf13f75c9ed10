package logtally.cli;

import static java.util.stream.Collectors.joining;
import static logtally.cli.CatalogueTables.codes;
import static logtally.cli.CatalogueTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import logtally.core.input.Reading;
import logtally.core.query.Parsing;
import logtally.job.options.Option;
import logtally.mapper.derived.Derivation;
import logtally.mapper.derived.DerivedFields;
import logtally.parse.detect.Formats;

/** The reference's tables of options, derived fields and directives, in Markdown. */
final class ReferenceTables {
    private static final String FILE = "host=web1/shop.jsonl";
    private static final String RECORD = """
            {"time":"2025-03-10T09:05:00Z","client":"192.0.2.1","status":502,"level":"WARNING",\
            "url":"http://shop.example.com/u/17/photo.PNG?q=spring+mail","referer":"https://Example.org:8443/a",\
            "agent":"Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X) Chrome/120.0 Mobile (compatible; Googlebot/2.1)",\
            "message":"order 17 failed after 1.5s"}""";

    private static final String APACHE = "%a %{c}a %A %b %B %D %f %h %{c}h %H %I %k %l %L %{c}L %m %O %p %{local}p"
            + " %{remote}p %P %{tid}P %{hextid}P %q %r %R %s %S %t %{%F}t %{sec}t %{msec}t %{usec}t %T %{ms}T %u %U %v"
            + " %V %X %^FB %{A}e %{A}n %{A}^ti %{A}^to %{SSL_CIPHER}x %{cipher}c";
    private static final String HAPROXY = "%ac %B %b %bc %bi %bp %bq %CC %CS %cp %f %fc %fi %fp %H %HM %HP %HPO %HQ"
            + " %HU %HV %hr %hs %ID %lc %ms %pid %r %rc %rt %s %sc %si %sp %sq %sslc %sslv %ST %T %Tl %Ts %t %tr %trg"
            + " %trl %ts %U";

    private ReferenceTables() {}

    static String options() {
        StringBuilder out = new StringBuilder("## Commands\n\n| command | does |\n|---|---|\n");
        for (Command command : Command.values()) {
            row(out, codes(List.of(command + " " + command.arguments)), command.help);
        }
        for (Option.Topic topic : Option.Topic.values()) {
            out.append("\n## " + topic.title + "\n\n" + rulesOf(topic) + "| option | meaning |\n|---|---|\n");
            Stream.of(Option.values())
                    .filter(option -> option.topic == topic)
                    .forEach(option ->
                            row(out, codes(List.of(Help.term(option))), option.help.replaceAll("[*<~$]", "\\\\$0")));
        }
        out.append("\n## Exit status\n\n| status | meaning |\n|---|---|\n");
        Help.EXIT_STATUSES.forEach((status, meaning) -> row(out, status.toString(), meaning));
        return out.toString();
    }

    private static String rulesOf(Option.Topic topic) {
        List<String> pages =
                switch (topic) {
                    case ASKING -> List.of("questions", "conditions", "measures");
                    case FIELDS -> List.of("fields", "formats", "times");
                    case READING -> List.of("inputs", "format-files");
                    case WRITING -> List.of("output");
                    case LIVE -> List.of("live");
                    case RUNNING -> List.of("measures", "cluster");
                    case REPORT -> List.of("nightly");
                    case OTHER -> List.of();
                };
        return pages.isEmpty()
                ? ""
                : pages.stream().map(page -> "[" + page + "](" + page + ".md)").collect(joining(", ", "See ", ".\n\n"));
    }

    /** The examples are what a question gives for one record, which is written below the directory. */
    static String derivedFields(Path directory) throws IOException {
        Path file = directory.resolve(FILE);
        Files.createDirectories(file.getParent());
        Files.writeString(file, RECORD + "\n");
        DerivedFields fields = new DerivedFields(new Parsing.Builder().build(), side -> directory);
        StringBuilder out = new StringBuilder("For this record in `" + FILE + "`:\n\n```json\n"
                + RECORD.replaceAll(",(\"(url|agent|message)\")", ",\n $1")
                + "\n```\n\n| name | comes from | is |\n|---|---|---|\n");
        for (String name : Stream.concat(fields.names().stream(), Stream.of("dir.host", "query.q"))
                .toList()) {
            Derivation derivation = Objects.requireNonNull(fields.find(name));
            String from = derivation instanceof Derivation.OfTime
                    ? "the time"
                    : derivation instanceof Derivation.OfPath ? "the input's path" : codes(derivation.sources());
            CommandResult result = CommandResult.with("", "-f", name, file.toString());
            assertThat(result.err()).isEmpty();
            String value = result.out().strip().substring("1 ".length()).replace(directory + "/", "");
            row(out, codes(List.of(name)), from, codes(List.of(value)));
        }
        return out.toString();
    }

    static String directives() {
        StringBuilder out = new StringBuilder("\n## Directives\n\n| of | and their fields |\n|---|---|\n");
        row(out, "Apache", fieldsOf(APACHE, "LogFormat \"%%{X}i|%s\""));
        row(out, "HAProxy", fieldsOf(HAPROXY, "log-format \"%%ci|%s\""));
        return out.toString();
    }

    /** Pastes each directive as the second of two, and asks the format what it calls that one. */
    private static String fieldsOf(String directives, String pasted) {
        Formats formats = new Formats(new Parsing.Builder().build(), Reading.DEFAULT);
        return Stream.of(directives.split(" "))
                .map(directive -> "**" + directive + "** `"
                        + List.copyOf(formats.named(pasted.formatted(directive))
                                        .scanner("")
                                        .ownNames())
                                .get(1) + "`")
                .collect(joining("; "));
    }
}
