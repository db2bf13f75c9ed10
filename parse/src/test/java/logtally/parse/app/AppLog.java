package logtally.parse.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.detect.RecordScanner;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.RecordStart;

/** A file's content, detected, cut into records and read as a mapper would. */
final class AppLog {
    final String format;

    private final RecordScanner scanner;
    private final List<String> records = new ArrayList<>();

    AppLog(String content) {
        this(content, options -> {});
    }

    AppLog(String content, Consumer<Parsing.Builder> more) {
        Parsing.Builder options = new Parsing.Builder();
        more.accept(options);
        Dialect dialect = Trial.dated(content, options);
        format = dialect.label;
        scanner = Trial.formats(options).scanner(dialect);
        RecordStart start =
                requireNonNull(Trial.formats(options).named(dialect.format).recordStart(dialect.details), format);
        for (String line : content.stripTrailing().split("\n", -1)) {
            Span text = Span.of(line.replace("\r", ""));
            boolean continues = !start.isAt(text.bytes, 0, text.to) && !records.isEmpty();
            records.add(continues ? records.remove(records.size() - 1) + "\n" + line : line);
        }
    }

    /** For each record, the fields that are named with commas, joined with bars. The time is as it was understood. */
    List<String> read(String names) {
        LineTime time = scanner.time();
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
