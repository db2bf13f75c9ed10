package logtally.parse.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.RecordStart;

/** A file's content, detected, cut into records and read as a mapper would. */
final class AppLog {
    final String format;

    private final LineScanner scanner;
    private final List<String> records = new ArrayList<>();

    AppLog(String content) {
        this(content, options -> {});
    }

    AppLog(String content, Consumer<Parsing.Builder> more) {
        Parsing.Builder options = new Parsing.Builder();
        more.accept(options);
        Parsing parsing = options.build();
        Dialect dialect = dialect(content, new FieldRequest(parsing, List.of(List.of("level")), true));
        format = dialect.format;
        scanner = LogFormats.named(format).scanner(parsing, dialect.details);
        RecordStart start = requireNonNull(LogFormats.named(format).recordStart(dialect.details), format);
        for (String line : content.stripTrailing().split("\n", -1)) {
            Span text = Span.of(line.replace("\r", ""));
            boolean continues = !start.isAt(text.bytes, 0, text.to) && !records.isEmpty();
            records.add(continues ? records.remove(records.size() - 1) + "\n" + line : line);
        }
    }

    private static Dialect dialect(String content, FieldRequest request) {
        if (request.parsing.logFormat != null) {
            return LogFormats.chosenBy(request.parsing.logFormat).dialect(Trial.SOURCE, Trial.head(content), request);
        }
        return LogFormats.all().stream()
                .map(format -> format.detect(Trial.SOURCE, Trial.head(content), request))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    /** For each record, the fields that are named with commas, joined with bars. The time is as it was understood. */
    List<String> read(String names) {
        LineTime time = scanner.time(name -> Objects.requireNonNullElse(scanner.field(name), new Field()));
        time.begin(Trial.SOURCE);
        List<String> rows = new ArrayList<>();
        for (String record : records) {
            Span text = Span.of(record.endsWith("\r") ? record.substring(0, record.length() - 1) : record);
            if (!scanner.scan(text.bytes, 0, text.to)) {
                rows.add(scanner.fault());
                continue;
            }
            List<String> values = new ArrayList<>();
            for (String name : names.split(",", -1)) {
                Field field = scanner.field(name);
                values.add(
                        name.equals("time")
                                ? Trial.clock(time)
                                : field == null ? "none" : field.text().toString());
            }
            rows.add(String.join("|", values));
        }
        return rows;
    }
}
