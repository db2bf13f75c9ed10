package logtally.parse.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.HeadRows;
import logtally.parse.template.Literal;
import logtally.parse.template.Template;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/**
 * The flow logs of AWS's VPCs and transit gateways. Their fields are those of a header line, of a pasted format, or
 * else those of the format's template. A dialect's details are the header.
 */
public final class FlowLogFormat extends LogFormat {
    private static final String NUMBERS = " version srcport dstport protocol packets bytes start end tcp-flags ";
    /** A header has one of these, which no other table's is likely to have. */
    private static final String TELLING_FIELDS =
            " srcaddr dstaddr pkt-srcaddr pkt-dstaddr interface-id log-status tgw-id flow-direction ";

    public FlowLogFormat(FormatSpec spec, Parsing parsing, Catalogue catalogue) {
        super(spec, parsing, catalogue);
    }

    /** Whether it is like <code>${srcaddr} ${log-status}</code>, with a hyphen that no variable of nginx can have. */
    public static boolean isUsedIn(String option) {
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
    public @Nullable Dialect detect(Source source, Head head) {
        String header = headerOf(head);
        return header == null ? super.detect(source, head) : mostlyFits(header, head) ? dialect(source, head) : null;
    }

    @Override
    public Dialect dialect(Source source, Head head) {
        return dialectWith(Objects.requireNonNullElse(headerOf(head), ""), head);
    }

    @Override
    public FormatScanner scanner(String details) {
        String header = details.isEmpty() ? pastedFields(spec.templates.get(0).text) : details;
        List<String> fields = new ArrayList<>();
        for (String name : header.split(" ", -1)) {
            fields.add("<" + name + (NUMBERS.contains(" " + name + " ") ? "#>" : ">"));
        }
        Template template = FieldSyntax.parse(String.join(" ", fields));
        template.escaped = false;
        Literal headerText = new Literal(header);
        return new ServerScanner(this, List.of(new ServerReader(new SlotLayout(template)))) {
            @Override
            public boolean hasHeaders() {
                return true;
            }

            @Override
            public boolean isHeader(byte[] bytes, int from, int to, long offset) {
                return headerText.standsAt(bytes, from, to);
            }
        };
    }
}
