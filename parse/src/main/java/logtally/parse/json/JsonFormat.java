package logtally.parse.json;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Lines;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import logtally.parse.time.NamedTime;
import org.jspecify.annotations.Nullable;

/** {@code json}: one object a line. Its dialect's details are those of its times. */
public final class JsonFormat implements LogFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        refuseDocuments(source, head);
        Survey survey = new Survey(head);
        return survey.objects > 0 && 2 * survey.objects >= survey.lines ? dialect(source, head, request, survey) : null;
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        refuseDocuments(source, head);
        return dialect(source, head, request, new Survey(head));
    }

    private Dialect dialect(Source source, Head head, FieldRequest request, Survey survey) {
        String details = request.needsTime
                ? NamedTime.detailsOf(
                        request.parsing, source, scanner(request.parsing, ""), new HeadRows(head, Framing.LINES))
                : "";
        return new Dialect(name(), details, Framing.LINES, new ArrayList<>(survey.names));
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        return new JsonScanner(parsing, details);
    }

    /** Refuses a document that was not cut into records, as it is not for numbered fields, and objects with no LF between them. */
    private static void refuseDocuments(Source source, Head head) {
        byte[] bytes = head.bytes;
        int start = Tokens.skipSpace(bytes, Lines.skipMarks(bytes, 0, head.length), head.length);
        boolean array = startsArray(bytes, start, head.length);
        if (!array && bytes[start] != '{') {
            return;
        }
        int end = new JsonParser(new Span().set(bytes, start, head.length), false).walk(null);
        if (end < 0 && (head.whole || ~end < head.length)) {
            return;
        }
        int lineEnd = Bytes.indexOf(bytes, start, head.length, '\n');
        if (!array && end >= 0 && end < lineEnd && bytes[end - 1] == '\r') {
            throw Failure.usage(Printable.of(source.toString())
                    + ": its lines end in CR alone, as on old Macs; convert it with tr '\\r' '\\n'");
        }
        boolean spread = end < 0 || Tokens.skipSpace(bytes, lineEnd, head.length) < end;
        if (array ? spread || end > lineEnd : spread) {
            throw Failure.usage(Printable.of(source.toString())
                    + " is a JSON document, whose fields go by name; ask without numbered fields");
        }
    }

    /** Whether the text begins like an array of objects, or an empty one. */
    private static boolean startsArray(byte[] bytes, int from, int to) {
        int inner = Tokens.skipSpace(bytes, from + 1, to);
        return bytes[from] == '[' && inner < to && (bytes[inner] == '{' || bytes[inner] == ']');
    }

    /** What the first lines show. */
    private static final class Survey {
        final Set<String> names = new LinkedHashSet<>();
        int lines;
        int objects;

        Survey(Head head) {
            HeadRows rows = new HeadRows(head, Framing.LINES);
            Span line = new Span();
            List<Span> objectLines = new ArrayList<>();
            JsonParser lister = new JsonParser(line, true);
            while (lines < HeadRows.TELLING && rows.next()) {
                lines++;
                line.set(rows.bytes, Tokens.skipSpace(rows.bytes, rows.from(), rows.to()), rows.to());
                if (line.bytes[line.from] == '{' && lister.walk(null) == line.to) {
                    objects++;
                    objectLines.add(new Span().set(line));
                }
            }
            for (JsonField field : lister.fields) {
                names.add(field.name);
            }
            names.addAll(KnownShapes.addedValues(objectLines, lister.fields).keySet());
        }
    }
}
