package logtally.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.core.query.Parsing;
import logtally.parse.detect.Formats;
import logtally.parse.detect.RecordScanner;
import logtally.parse.detect.TimeDetection;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/** Reads a whole file through one format, as the client and then a mapper would. */
public final class Tables {
    public final Parsing.Builder parsing = new Parsing.Builder();
    public String fileName = "in.log";
    public boolean given;

    private final String format;

    public Tables(String format) {
        this.format = format;
    }

    private Source source() {
        return new Source(fileName, URI.create("file:/in"), 1, 0);
    }

    private static Head head(String content) {
        return new Head(content.getBytes(UTF_8), 0, true, true);
    }

    /** {@code @time} stands for the line's time, and {@code #name} for a field read as a number. */
    public @Nullable Dialect dialect(String content, String... names) {
        Formats formats = Trial.formats(parsing);
        Dialect dialect = given
                ? formats.named(format).dialect(source(), head(content))
                : formats.named(format).detect(source(), head(content));
        return dialect != null && List.of(names).contains("@time")
                ? new TimeDetection(formats, source()).dated(dialect, head(content))
                : dialect;
    }

    /** For each row that is not skipped, its values joined by a bar, or {@code !} and why it was rejected. */
    public List<String> read(String content, String... names) {
        Dialect dialect = requireNonNull(dialect(content, names), "not detected");
        String asked = parsing.logFormat;
        parsing.logFormat = format; // So that numbers are the format's fields.
        RecordScanner scanner = Trial.formats(parsing).scanner(dialect);
        parsing.logFormat = asked;
        List<Supplier<String>> columns =
                Stream.of(names).map(name -> column(scanner, name)).toList();
        scanner.begin(source(), new Block());
        Head head = head(content);
        List<String> rows = new ArrayList<>();
        int start = 0;
        while (start < head.length) {
            int end = dialect.framing.endOfRow(head.bytes, start, head.length);
            int from = Lines.startOfText(head.bytes, start, end);
            int to = Lines.trimCarriageReturn(head.bytes, from, end);
            if (!scanner.isHeader(head.bytes, from, to, start) && !scanner.isBlank(head.bytes, from, to)) {
                rows.add(
                        scanner.scan(head.bytes, from, to)
                                ? columns.stream().map(Supplier::get).collect(joining("|"))
                                : "!" + scanner.fault());
            }
            start = end + 1;
        }
        return rows;
    }

    private static Supplier<String> column(RecordScanner scanner, String name) {
        if (name.equals("@time")) {
            LineTime time = scanner.time();
            return () -> time.seconds() == LineTime.NO_TIME
                    ? "!" + time.fault()
                    : LocalDateTime.ofEpochSecond(time.seconds(), 0, ZoneOffset.UTC)
                            .toString();
        }
        Field field = requireNonNull(scanner.field(name.replace("#", "")), name);
        if (!name.startsWith("#")) {
            return () -> field.missing ? "MISSING" : field.text().toString();
        }
        Decimal number = new Decimal();
        return () -> field.number(field.text(), number) == Field.Numeric.NUMBER
                ? number.toString()
                : field.number(field.text(), number).name();
    }
}
