package logtally.parse.access;

import static java.util.Objects.requireNonNull;
import static logtally.parse.access.Definition.Kind.CLIENT;
import static logtally.parse.access.Definition.Kind.FROM_MILLIS;
import static logtally.parse.access.Definition.Kind.SAME;
import static logtally.parse.access.LinePattern.haproxy;

import logtally.core.input.Framing;
import logtally.core.query.Parsing;
import logtally.parse.line.TextFormat;
import logtally.parse.line.TextScanner;

/** HAProxy's built-in formats as a row, and the format that takes a pasted {@code log-format} in their place. */
final class HaproxyFormat extends TextFormat {
    static final String PASTED = "haproxy-template";

    static final String HTTP =
            "%ci:%cp [%tr] %ft %b/%s %TR/%Tw/%Tc/%Tr/%Ta %ST %B %CC %CS %tsc %ac/%fc/%bc/%sc/%rc %sq/%bq %hr %hs %{+Q}r";
    /** What {@code option httpslog} adds. */
    static final String TLS = " %[fc_err]/%[ssl_fc_err,hex]/%[ssl_c_err]/%[ssl_c_ca_err]/%[ssl_fc_is_resumed]"
            + " %[ssl_fc_sni]/%sslv/%sslc";

    static final String TCP = "%ci:%cp [%t] %ft %b/%s %Tw/%Tc/%Tt %B %ts %ac/%fc/%bc/%sc/%rc %sq/%bq";

    /** Of a connection that failed before it had a request, whatever the {@code log-format}. */
    private static final String FAILED = "%ci:%cp [%t] %f/%[so_name]: %[message]";
    /** Of a frontend with no option for its log. */
    private static final String CONNECTED = "Connect from %ci:%cp to %fi:%fp (%f/%[mode])";

    HaproxyFormat() {
        super(PASTED, Framing.LINES);
    }

    static FormatRow builtIn() {
        return withNames(new FormatRow("haproxy"))
                .sign(1, "[")
                .sign(0, "Connect")
                .pattern(haproxy(HTTP + "|" + TLS + " ..."))
                .pattern(haproxy(TCP + " ..."))
                .pattern(haproxy(HTTP + " ..."))
                .pattern(haproxy(HTTP.replace("%s ", "%s %[captured_host] ") + " ..."))
                .pattern(haproxy(FAILED))
                .pattern(haproxy(CONNECTED))
                .sample("192.0.2.1:51000 [10/Mar/2025:10:00:01.120] web~ shop/app1 0/0/1/248/250 200 512 - - ----"
                        + " 2/2/0/0/0 0/0 {example.com} \"GET /a?x=1 HTTP/1.1\"");
    }

    private static FormatRow withNames(FormatRow row) {
        return row.define("client", CLIENT, "client_ip", "src")
                .define(
                        "time",
                        SAME,
                        "request_date",
                        "accept_date",
                        "request_date_local",
                        "request_date_gmt",
                        "date_local",
                        "date_gmt",
                        "timestamp")
                .define("bytes", SAME, "bytes_read")
                .define("duration", FROM_MILLIS, "Ta", "Tt", "Tu")
                .notices("Proxy ", "proxy ", "Server ", "Backup Server ", "backend ", "Health check ", "Agent check ")
                .notices("Stopping ", "Pausing ", "Enabling ", "[NOTICE] ", "[WARNING] ", "[ALERT] ");
    }

    @Override
    public boolean isSpelledOut() {
        return true;
    }

    @Override
    public TextScanner scanner(Parsing parsing, String details) {
        String format = HaproxyConfig.formatIn(requireNonNull(parsing.logFormat));
        return withNames(new FormatRow(PASTED))
                .pattern(LinePattern.pastedHaproxy(format))
                .scanner(parsing, details);
    }
}
