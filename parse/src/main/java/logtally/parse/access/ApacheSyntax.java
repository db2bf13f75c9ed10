package logtally.parse.access;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.parse.template.Template;
import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/** Reads the {@code %} directives of Apache's {@code LogFormat}, and names each as nginx would. */
final class ApacheSyntax {
    /** Conditions on the status, and the choice of the first or the last request after a redirect. */
    private static final String MODIFIERS = "!<>,0123456789";

    /** By letter, or by argument and letter. */
    private static final Map<String, String> NAMES = pairs("a remote_addr; {c}a realip_remote_addr; A server_addr;"
            + " b body_bytes_sent; B body_bytes_sent; D request_time_us; f request_filename; h remote_host;"
            + " {c}h peer_host; H server_protocol; I request_length; k keepalive_requests; l ident; L log_id;"
            + " {c}L connection_log_id; m request_method; O bytes_sent; p server_port; {canonical}p server_port;"
            + " {local}p local_port; {remote}p remote_port; P pid; {pid}P pid; {tid}P tid; {hextid}P hextid;"
            + " r request; R handler; s status; S bytes_transferred; T request_time; {s}T request_time;"
            + " {ms}T request_time_ms; {us}T request_time_us; u remote_user; U uri; v server_name;"
            + " V request_host; X connection_status; ^FB first_byte_time_us");

    /** For the directives whose argument names a header, a cookie or the like. */
    private static final Map<String, String> PREFIXES = pairs(
            "i http_; o sent_http_; C cookie_; e env_; n note_;" + " x ; c ssl_; ^ti trailer_; ^to sent_trailer_");

    private static final List<String> NUMBERS = List.of("D", "T", "k", "p", "S", "^FB");
    private static final List<String> WORDS = List.of("L", "X", "R", "V", "P");

    private final String format;
    private final Template template = new Template();
    private int at;

    private ApacheSyntax(String format) {
        this.format = format;
    }

    static Template parse(String format) {
        return new ApacheSyntax(format).read();
    }

    private Template read() {
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
            template.literal(format.substring(at, percent));
            readDirective(percent);
        }
        return template.literal(format.substring(at));
    }

    private void readDirective(int percent) {
        at = percent + 1;
        skipModifiers();
        String argument = "";
        if (format.startsWith("{", at) && format.indexOf('}', at) >= 0) {
            argument = format.substring(at + 1, format.indexOf('}', at));
            at += argument.length() + 2;
            skipModifiers();
        }
        int start = at;
        at = Math.min(format.length(), at + (format.startsWith("^", at) ? 3 : 1));
        String letter = format.substring(start, at);
        if (letter.equals("%")) {
            template.literal("%");
        } else if (letter.equals("t")) {
            ApacheTime.add(argument, template);
        } else {
            template.variable(variable(letter, argument, format.substring(percent, at)));
        }
    }

    private void skipModifiers() {
        while (at < format.length() && MODIFIERS.indexOf(format.charAt(at)) >= 0) {
            at++;
        }
    }

    private Variable variable(String letter, String argument, String written) {
        if (letter.equals("q")) {
            return Variable.markedQuery("args");
        }
        if (letter.equals("s") && !written.contains(">") && format.contains("%>s")) {
            return new Variable("original_status", ValueShape.STATUS);
        }
        String lowered = argument.toLowerCase(Locale.ROOT);
        String prefix = PREFIXES.get(letter);
        if (prefix != null && !argument.isEmpty()) {
            return NginxVariables.named(prefix + lowered.replace('-', '_'));
        }
        String name = NAMES.get(argument.isEmpty() ? letter : "{" + lowered + "}" + letter);
        if (name == null) {
            throw Template.refusal("Apache has no directive '" + Template.excerpt(written, 0)
                    + "'; correct it, or describe the line with regex:RE");
        }
        if (NUMBERS.contains(letter)) {
            return new Variable(name, ValueShape.NUMBER);
        }
        return WORDS.contains(letter) ? new Variable(name, ValueShape.WORD) : NginxVariables.named(name);
    }

    /** Of a table such as {@code a first; b second}. */
    static Map<String, String> pairs(String table) {
        Map<String, String> pairs = new HashMap<>();
        for (String entry : table.split(";", -1)) {
            String[] words = entry.stripLeading().split(" ", -1);
            pairs.put(words[0], words[1]);
        }
        return pairs;
    }
}
