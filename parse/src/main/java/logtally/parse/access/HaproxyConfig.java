package logtally.parse.access;

import java.util.List;
import logtally.parse.template.Template;

/** Reads a format as it stands in HAProxy's config, with or without its directive and quotes. */
final class HaproxyConfig {
    private static final String DIRECTIVE = "log-format";

    /** None of these is in a format of Apache or nginx. */
    private static final List<String> SIGNS =
            List.of("%ci", "%ST", "%HM", "%[", "%{+Q", "%{+E", "%{+X", "%{-Q", "$HAPROXY_", "${HAPROXY_");

    // What the variables stand for in which HAProxy offers its built-in formats.
    private static final String HTTP =
            "%ci:%cp [%tr] %ft %b/%s %TR/%Tw/%Tc/%Tr/%Ta %ST %B %CC %CS %tsc %ac/%fc/%bc/%sc/%rc %sq/%bq %hr %hs %{+Q}r";
    private static final String TLS =
            " %[fc_err]/%[ssl_fc_err,hex]/%[ssl_c_err]/%[ssl_c_ca_err]/%[ssl_fc_is_resumed] %[ssl_fc_sni]/%sslv/%sslc";
    private static final String TCP = "%ci:%cp [%t] %ft %b/%s %Tw/%Tc/%Tt %B %ts %ac/%fc/%bc/%sc/%rc %sq/%bq";

    private HaproxyConfig() {}

    static boolean isUsedIn(String option) {
        for (String sign : SIGNS) {
            if (option.contains(sign)) {
                return true;
            }
        }
        // With no percent sign, it is nginx's directive with a slip in its name.
        return option.strip().startsWith(DIRECTIVE) && option.contains("%");
    }

    static String formatIn(String option) {
        ConfigText.checkLength(option);
        String text =
                option.replace("\r\n", "\n").replaceAll("\\\\\n[ \t]*", "").strip();
        boolean directive = text.startsWith(DIRECTIVE + " ") || text.startsWith(DIRECTIVE + "\t");
        text = directive ? text.substring(DIRECTIVE.length()).strip() : text;
        char quote = text.charAt(0);
        int end = quote == '"' || quote == '\'' ? closingQuote(text, quote) : -1;
        String rest = text.substring(end + 1).strip();
        if (end > 0 && (rest.isEmpty() || rest.startsWith("#"))) {
            return quote == '\'' ? text.substring(1, end) : expand(text.substring(1, end));
        }
        if (directive && (quote == '"' || quote == '\'')) {
            throw Template.refusal("the directive's quotes do not pair up, or text follows it; paste one whole"
                    + " directive, quoted so that the shell leaves it alone");
        }
        return expand(directive ? text.replaceFirst("(?<!\\\\)[ \t]+#.*", "") : text);
    }

    private static int closingQuote(String text, char quote) {
        int at = 1;
        while (at < text.length() && text.charAt(at) != quote) {
            at += quote == '"' && text.charAt(at) == '\\' ? 2 : 1;
        }
        return at < text.length() ? at : -1;
    }

    /** Decodes escapes, and the variables in which HAProxy offers its built-in formats. */
    private static String expand(String text) {
        return text.replace("\\t", "\t")
                .replaceAll("\\\\([ \"'#$\\\\])", "$1")
                .replaceAll("\\$\\{?HAPROXY_HTTP_LOG_FMT}?", HTTP)
                .replaceAll("\\$\\{?HAPROXY_HTTPS_LOG_FMT}?", HTTP + TLS)
                .replaceAll("\\$\\{?HAPROXY_TCP_LOG_FMT}?", TCP);
    }
}
