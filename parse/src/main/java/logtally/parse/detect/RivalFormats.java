package logtally.parse.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** Finds a second format for a file that the first in rank does not read whole. */
public final class RivalFormats {
    private RivalFormats() {}

    /** The name of another format that would be detected, and that reads asked fields from lines which the chosen one rejects; or null. */
    public static @Nullable String of(Dialect chosen, Source source, Head head, FieldRequest request) {
        List<LogFormat> formats = LogFormats.all();
        LogFormat first = LogFormats.find(chosen.format);
        if (first == null || LogFormats.needsHeader(first) || first.recordStart(chosen.details) != null) {
            return null;
        }
        List<Span> rejected = rejectedBy(first.scanner(request.parsing, chosen.details), head);
        for (int rank = formats.indexOf(first) + 1; !rejected.isEmpty() && rank < formats.size(); rank++) {
            LogFormat format = formats.get(rank);
            Dialect rival = LogFormats.needsHeader(format) ? null : detect(format, source, head, request);
            if (rival != null
                    && readsAny(
                            LogFormats.named(rival.format).scanner(request.parsing, rival.details),
                            rejected,
                            request)) {
                return rival.format;
            }
        }
        return null;
    }

    private static List<Span> rejectedBy(LineScanner scanner, Head head) {
        List<Span> rejected = new ArrayList<>();
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (!scanner.scan(rows.bytes, rows.from(), rows.to())) {
                rejected.add(new Span().set(rows.bytes, rows.from(), rows.to()));
            }
        }
        return rejected;
    }

    private static @Nullable Dialect detect(LogFormat format, Source source, Head head, FieldRequest request) {
        try {
            return format.detect(source, head, request);
        } catch (Failure refused) {
            return null; // It would give no answer.
        }
    }

    private static boolean readsAny(LineScanner scanner, List<Span> lines, FieldRequest request) {
        List<Field> asked = new ArrayList<>();
        request.fields.forEach(anyOf ->
                anyOf.stream().map(scanner::field).filter(Objects::nonNull).forEach(asked::add));
        for (Span line : lines) {
            if (scanner.scan(line.bytes, line.from, line.to)
                    && (request.fields.isEmpty() || asked.stream().anyMatch(field -> Field.hasValue(field.text())))) {
                return true;
            }
        }
        return false;
    }
}
