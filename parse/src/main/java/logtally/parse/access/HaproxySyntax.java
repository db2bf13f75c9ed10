package logtally.parse.access;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.parse.template.Enclosure;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;
import logtally.parse.text.Values;

/** Reads the {@code %} items of HAProxy's {@code log-format}. */
final class HaproxySyntax {
    private static final String MILLISECOND_TIME = "10/Mar/2025:10:00:01.120";

    /** These are called what HAProxy calls them. */
    private static final List<String> TIMERS =
            List.of("Ta", "Tc", "Td", "Th", "Ti", "Tq", "TR", "Tr", "Tt", "Tu", "Tw");

    private static final Map<String, String> NUMBERS = ApacheSyntax.pairs("B bytes_read; ST status; Ts timestamp;"
            + " U bytes_uploaded; ac actconn; bc beconn; bp backend_source_port; bq backend_queue; cp client_port;"
            + " fc feconn; fp frontend_port; lc log_counter; ms milliseconds; pid pid; rc retries; rt request_counter;"
            + " sc srv_conn; sp server_port; sq srv_queue");
    private static final Map<String, String> ADDRESSES =
            ApacheSyntax.pairs("bi backend_source_ip; ci client_ip; fi frontend_ip; si server_ip");
    private static final Map<String, String> STAMPS = ApacheSyntax.pairs("T date_gmt; Tl date_local; t accept_date;"
            + " tr request_date; trg request_date_gmt; trl request_date_local");
    /** Those of the request have nginx's names, which give the common ones. */
    private static final Map<String, String> WORDS = ApacheSyntax.pairs("CC captured_request_cookie; H hostname;"
            + " HM request_method; HP uri; HPO document_uri; HU request_uri; HV server_protocol; ID unique_id;"
            + " b backend; f frontend; ft frontend; s server; sslc ssl_cipher; sslv ssl_version");
    /** What stands for each part of a request that could not be read. */
    private static final String BAD_REQUEST = "<BADREQ>";

    private final String format;
    private final Template template = new Template();
    /** Of the letters Q for quotes, E for escapes and X for hex, those that {@code %o} has set for all later items. */
    private String defaultFlags = "";

    private int at;

    private HaproxySyntax(String format) {
        this.format = format;
    }

    /** HAProxy writes one space for several. */
    static Template parse(String format) {
        StringBuilder merged = new StringBuilder();
        for (String word : format.split(" ", -1)) {
            merged.append(merged.length() == 0 || word.isEmpty() ? "" : " ").append(word);
        }
        return new HaproxySyntax(merged.toString()).read();
    }

    private Template read() {
        template.escaped = false;
        template.dashes = true;
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
            template.literal(format.substring(at, percent));
            at = percent + 1;
            if (format.startsWith("%", at)) {
                template.literal("%");
                at++;
            } else {
                readItem(percent);
            }
        }
        return template.literal(format.substring(at));
    }

    private void readItem(int percent) {
        String label = readBetween('(', ')').split(":", -1)[0];
        String flags = withChanges(readBetween('{', '}'));
        template.escaped |= flags.contains("E");
        if (format.startsWith("[", at)) {
            String expression = readBetween('[', ']');
            add(sample(label.isEmpty() ? expression : label), flags.contains("Q"));
            return;
        }
        int start = at;
        while (at < format.length() && Values.isLetter(format.charAt(at))) {
            at++;
        }
        String item = format.substring(start, at);
        if (item.equals("o")) {
            defaultFlags = flags;
            boolean afterSpace = template.tail().endsWith(" ") || percent == 0;
            at += afterSpace && format.startsWith(" ", at) ? 1 : 0;
        } else if (!addUnquoted(item, flags) && !addText(item, flags)) {
            throw Template.refusal("cannot read HAProxy's '" + Template.excerpt(format.substring(percent, at), 0)
                    + "'; correct it, or describe the line with regex:RE");
        }
    }

    /** Empty if the opening mark does not come next. */
    private String readBetween(char open, char close) {
        if (at == format.length() || format.charAt(at) != open) {
            return "";
        }
        int start = at;
        for (int depth = 0; at < format.length(); ) {
            char c = format.charAt(at++);
            depth += c == open ? 1 : c == close ? -1 : 0;
            if (depth == 0) {
                return format.substring(start + 1, at - 1);
            }
        }
        throw Template.refusal("no '" + close + "' closes '" + Template.excerpt(format, start) + "'");
    }

    private String withChanges(String changes) {
        String flags = defaultFlags;
        for (String change : changes.split(",", -1)) {
            if (change.equals("+json") || change.equals("+cbor")) {
                throw Template.refusal(
                        "HAProxy's " + change + " writes no line of fields; leave out --log-format for JSON");
            }
            if (change.length() == 2) {
                flags = flags.replace(change.substring(1), "") + (change.startsWith("+") ? change.substring(1) : "");
            }
        }
        return flags;
    }

    /** {@code var(txn.host),lower} is {@code var_txn_host}. */
    private static Variable sample(String expression) {
        StringBuilder name = new StringBuilder();
        for (char c : expression.split(",", -1)[0].toLowerCase(Locale.ROOT).toCharArray()) {
            name.append(Values.isLetter(c) || Values.isDigit(c) ? c : ' ');
        }
        String joined = name.toString().strip().replace(' ', '_');
        if (joined.equals("src") || joined.equals("dst")) {
            return new Variable(joined, ValueShape.ADDRESS);
        }
        boolean word = joined.startsWith("ssl_fc_")
                || joined.endsWith("_err")
                || joined.equals("so_name")
                || joined.equals("captured_host");
        return new Variable(joined, word ? ValueShape.WORD : ValueShape.TEXT);
    }

    /** Adds the item if it is one that the flag Q leaves bare. */
    private boolean addUnquoted(String item, String flags) {
        String number = TIMERS.contains(item) ? item : NUMBERS.get(item);
        String stamp = STAMPS.get(item);
        if (number != null) {
            boolean hex = flags.contains("X")
                    && List.of("Ts", "ms", "pid", "rt", "bp", "cp", "fp", "sp").contains(item);
            template.variable(hex ? hex(number) : number(number, flags));
        } else if (stamp != null) {
            boolean withMillis = item.equals("t") || item.equals("tr");
            template.variable(Variable.stamp(stamp, withMillis ? MILLISECOND_TIME : Variable.LOCAL_TIME));
        } else if (item.equals("ts") || item.equals("tsc")) {
            template.variable(new Variable("termination_state", ValueShape.WORD));
        } else {
            return false;
        }
        return true;
    }

    /** Where no server was reached, the flag Q makes an empty string of its port. */
    private static Variable number(String name, String flags) {
        if (!flags.contains("Q") || !name.endsWith("_port")) {
            return new Variable(name, ValueShape.PADDED_NUMBER);
        }
        Variable port = new Variable(name, ValueShape.WORD);
        port.none = "\"\"";
        return port;
    }

    /** Under a name of its own, so that it gives no common name. */
    private static Variable hex(String name) {
        return new Variable(name + "_hex", ValueShape.WORD);
    }

    private boolean addText(String item, String flags) {
        boolean quoted = flags.contains("Q");
        String address = ADDRESSES.get(item);
        String word = WORDS.get(item);
        if (address != null) {
            boolean hex = flags.contains("X");
            add(
                    hex ? hex(address) : new Variable(address, quoted ? ValueShape.WORD : ValueShape.ADDRESS),
                    quoted && !hex);
        } else if (word != null || item.equals("HQ")) {
            Variable variable = word != null ? new Variable(word, ValueShape.WORD) : Variable.markedQuery("args");
            variable.none = BAD_REQUEST;
            variable.lead = List.of("HP", "HPO", "HU").contains(item) ? '/' : variable.lead;
            add(variable, quoted);
        } else if (item.equals("CS")) {
            add(Variable.text("captured_response_cookie", Variable.Spaces.SOMETIMES), quoted);
        } else if (item.equals("r")) {
            template.variable(
                    quoted ? Variable.enclosed("request", Enclosure.quotesOrDash()) : NginxVariables.named("request"));
        } else if (item.equals("hr") || item.equals("hs")) {
            Enclosure braces = quoted ? Enclosure.optional("\"{", "}\"") : Enclosure.optional("{", "}");
            template.variable(Variable.enclosed(item.equals("hr") ? "request_headers" : "response_headers", braces));
        } else if (item.equals("hrl") || item.equals("hsl")) {
            passOverHeaderLists(item);
        } else {
            return false;
        }
        return true;
    }

    /** They are as many fields as the config captures headers, so only at the end can the others be told from them. */
    private void passOverHeaderLists(String item) {
        if (!template.tail().endsWith(" ") || !format.substring(at).matches("( %(\\{[^}]*})?h[rs]l)?")) {
            throw Template.refusal("%" + item + " writes a field for each captured header; in its place, put"
                    + " %[capture.req.hdr(0)] and so on, once for each");
        }
        at = format.length();
        template.literals.set(template.variables.size(), template.tail().stripTrailing());
        template.extras = Template.Extras.ANY;
    }

    private void add(Variable variable, boolean quoted) {
        String quote = quoted ? "\"" : "";
        template.literal(quote).variable(variable).literal(quote);
    }
}
