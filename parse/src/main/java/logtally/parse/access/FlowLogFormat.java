package logtally.parse.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static logtally.parse.access.Definition.Kind.CLIENT;
import static logtally.parse.access.Definition.Kind.INTERVAL;
import static logtally.parse.access.Definition.Kind.SAME;
import static logtally.parse.access.LinePattern.verbatim;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LogFormat;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/**
 * The flow logs of AWS's VPCs and transit gateways. Their fields are those of a header line, of a pasted format, or
 * else the default ones. A dialect's details are the header.
 */
final class FlowLogFormat implements LogFormat {
    static final String NAME = "vpc-flow";

    private static final String DEFAULT_FIELDS = "version account-id interface-id srcaddr dstaddr srcport dstport"
            + " protocol packets bytes start end action log-status";
    private static final String NUMBERS = " version srcport dstport protocol packets bytes start end tcp-flags ";
    /** A header has one of these, which no other table's is likely to have. */
    private static final String TELLING_FIELDS =
            " srcaddr dstaddr pkt-srcaddr pkt-dstaddr interface-id log-status tgw-id flow-direction ";

    final FormatRow defaultRow = row(DEFAULT_FIELDS)
            .sign(2, "eni-")
            .sample("2 111122223333 eni-0a1b2c 192.0.2.1 10.0.0.1 51000 443 6 4 512 1741600801 1741600861 ACCEPT OK");

    private static FormatRow row(String header) {
        List<String> fields = new ArrayList<>();
        for (String name : header.split(" ", -1)) {
            fields.add("<" + name + (NUMBERS.contains(" " + name + " ") ? "#>" : ">"));
        }
        return new FormatRow(NAME)
                .pattern(verbatim(String.join(" ", fields)))
                .notices(header)
                .define("client", CLIENT, "srcaddr", "pkt-srcaddr")
                .define("time", SAME, "start", "end")
                .define("duration", INTERVAL, "start", "end");
    }

    /** Whether it is like <code>${srcaddr} ${log-status}</code>, with a hyphen that no variable of nginx can have. */
    static boolean isUsedIn(String option) {
        return option.strip().startsWith("${") && option.contains("-") && isHeader(pastedFields(option));
    }

    private static String pastedFields(String option) {
        return option.strip().replace("${", "").replace("}", "");
    }

    private static boolean isHeader(String line) {
        boolean telling = false;
        for (String word : line.split(" ", -1)) {
            for (int at = 0; at < word.length(); at++) {
                char c = word.charAt(at);
                if ((c < 'a' || c > 'z') && (at == 0 || (c != '-' && !Values.isDigit(c)))) {
                    return false;
                }
            }
            if (word.isEmpty()) {
                return false;
            }
            telling |= TELLING_FIELDS.contains(" " + word + " ");
        }
        return telling && line.contains(" ");
    }

    /** The first line if it is a header, or null. */
    private static @Nullable String headerOf(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        if (!rows.next() || !Values.isLetter(rows.bytes[rows.from()])) {
            return null;
        }
        String line = new String(rows.bytes, rows.from(), rows.to() - rows.from(), UTF_8).strip();
        return isHeader(line) ? line : null;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        String header = headerOf(head);
        FormatRow row = header == null ? defaultRow : row(header);
        return row.detect(source, head, request) == null ? null : dialect(source, head, request);
    }

    @Override
    public Dialect dialect(Source source, Head head, FieldRequest request) {
        String fields = Objects.requireNonNullElse(headerOf(head), fieldsWithoutHeader(request.parsing));
        return new Dialect(NAME, fields, Framing.LINES, row(fields).dialect(source, head, request).names);
    }

    @Override
    public LineScanner scanner(Parsing parsing, String details) {
        return row(details.isEmpty() ? fieldsWithoutHeader(parsing) : details).scanner(parsing, "");
    }

    private static String fieldsWithoutHeader(Parsing parsing) {
        String option = parsing.logFormat;
        return option != null && isUsedIn(option) ? pastedFields(option) : DEFAULT_FIELDS;
    }
}
