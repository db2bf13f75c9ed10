package logtally.parse.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.parse.envelope.EnvelopeDetection;
import logtally.parse.envelope.InnerFormats;
import logtally.parse.field.Address;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** Tells the dialect of one file from its head: its envelopes, if it has any, and its format. */
public final class FormatDetection {
    private static final InnerFormats INNER_FORMATS = new InnerFormats() {
        @Override
        public LogFormat named(String name) {
            return LogFormats.named(name);
        }

        @Override
        public List<LogFormat> detectable() {
            List<LogFormat> formats = new ArrayList<>(LogFormats.all());
            formats.removeIf(format -> format.isSpelledOut() || LogFormats.needsHeader(format));
            return formats;
        }

        @Override
        public LogFormat lastResort() {
            return LogFormats.lastResort();
        }
    };

    private final Source source;
    private final Head head;
    private final FieldRequest request;

    public FormatDetection(Source source, Head head, FieldRequest request) {
        this.source = source;
        this.head = head;
        this.request = request;
    }

    /** Null if no format fits. */
    public @Nullable Dialect detect() {
        Dialect dialect = new EnvelopeDetection(source, head, request, INNER_FORMATS, null).detect();
        return dialect != null ? dialect : detectWithoutEnvelopes();
    }

    /** The format of the lines as they stand; null if none fits. */
    public @Nullable Dialect detectWithoutEnvelopes() {
        Dialect dialect = null;
        for (int rank = 0; dialect == null && rank < LogFormats.all().size(); rank++) {
            dialect = LogFormats.all().get(rank).detect(source, head, request);
        }
        return dialect;
    }

    /** The format that the user named describes the whole lines if it can, and otherwise what their envelopes hold. */
    public Dialect inFormat(LogFormat given) {
        Dialect enveloped = LogFormats.needsHeader(given) || readsWholeLines(given)
                ? null
                : new EnvelopeDetection(source, head, request, INNER_FORMATS, given).detect();
        return enveloped != null ? enveloped : given.dialect(source, head, request);
    }

    private boolean readsWholeLines(LogFormat format) {
        LineScanner scanner = format.scanner(request.parsing, "");
        Field client = scanner.field("client");
        List<List<Field>> wanted = new ArrayList<>();
        for (List<String> anyOf : request.fields) {
            wanted.add(
                    anyOf.stream().map(scanner::field).filter(Objects::nonNull).collect(Collectors.toList()));
        }
        boolean fits = false;
        HeadRows rows = new HeadRows(head, Framing.LINES);
        while (rows.number() < HeadRows.TELLING && rows.next()) {
            if (scanner.scan(rows.bytes, rows.from(), rows.to()) && (client == null || !isPrefix(client))) {
                fits = true;
                wanted.removeIf(anyOf -> anyOf.stream().anyMatch(scanner::holds));
            }
        }
        return fits && wanted.isEmpty();
    }

    /** An access format may fit a line with a prefix, by taking its first word for the client. */
    private static boolean isPrefix(Field client) {
        return Field.hasValue(client.text()) && !new Address().parseClient(client.text());
    }
}
