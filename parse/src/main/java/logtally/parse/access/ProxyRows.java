package logtally.parse.access;

import static logtally.parse.access.Definition.Kind.CLIENT;
import static logtally.parse.access.Definition.Kind.FROM_MILLIS;
import static logtally.parse.access.Definition.Kind.HOST;
import static logtally.parse.access.Definition.Kind.SAME;
import static logtally.parse.access.Definition.Kind.TARGET_HOST;
import static logtally.parse.access.LinePattern.escaped;
import static logtally.parse.access.LinePattern.verbatim;

/** The default logs of proxies. */
final class ProxyRows {
    private ProxyRows() {}

    static FormatRow ingressNginx() {
        String start = " $request_length $request_time [$proxy_upstream_name] ";
        String end = " $upstream_addr $upstream_response_length $upstream_response_time $upstream_status| <req_id> ...";
        String withRealIp = ClassicFormat.COMBINED.replace("$ident", "$ident [$the_real_ip] -");
        return new FormatRow("ingress-nginx")
                .sign(FormatRow.ANYWHERE, "] [")
                .sign(2, "[")
                // The older one comes first, since the newer would take its address in brackets for a part of the user.
                .pattern(escaped(withRealIp + start + "<proxy_alternative_upstream_name?>" + end))
                .pattern(escaped(ClassicFormat.COMBINED + start + "[$proxy_alternative_upstream_name]" + end))
                .orCombined()
                .sample("192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a?x=1 HTTP/1.1\" 200 512 \"-\" \"Fern/1.0\""
                        + " 90 0.25 [shop-web-80] [] 10.0.0.1:8080 512 0.248 200 0a1b2c");
    }

    static FormatRow traefik() {
        String fields = ClassicFormat.COMBINED + " <request_count#> <router'> <service_url'> <duration_ms#>ms";
        return new FormatRow("traefik")
                .sign(FormatRow.AT_END, "ms")
                // Traefik escapes nothing, but a line reads as it does in combined wherever that fits.
                .pattern(escaped(fields))
                .pattern(verbatim(fields))
                .orCombined()
                .define("duration", FROM_MILLIS, "duration_ms")
                .sample("192.0.2.1 - - [10/Mar/2025:10:00:01 +0000] \"GET /a?x=1 HTTP/1.1\" 200 512 \"-\" \"Fern/1.0\""
                        + " 7 \"shop@file\" \"http://10.0.0.1:8080\" 250ms");
    }

    /** Envoy's default, then Istio's from the newest to the oldest. */
    static FormatRow envoy() {
        String start = "[<start_time@>] \"$request\" <response_code#> <response_flags>";
        String middle = " <bytes_received#> <bytes_sent#> <duration_ms#> <upstream_service_time#>"
                + " \"<x_forwarded_for*>\" \"<user_agent*>\" \"<request_id*>\" \"<authority*>\" \"<upstream_host*>\"";
        String istioEnd = " \"<upstream_transport_failure_reason*>\"" + middle + " <upstream_cluster>"
                + " <upstream_local_address> <downstream_local_address> <downstream_remote_address>"
                + " <requested_server_name>| <route_name> ...";
        return new FormatRow("envoy")
                .sign(0, "[")
                .sign(0, "ACCESS")
                .pattern(verbatim(start + middle + " ..."))
                .pattern(verbatim(start + " <response_code_details*> <connection_termination_details>" + istioEnd))
                .pattern(verbatim(start + " \"<mixer_status*>\"" + istioEnd))
                .pattern(verbatim(start + istioEnd))
                .pattern(verbatim("ACCESS " + start + middle + " ...")) // Emissary's, once called Ambassador.
                .define("client", CLIENT, "downstream_remote_address", "x_forwarded_for")
                .define("time", SAME, "start_time")
                .define("host", HOST, "authority")
                .define("status", SAME, "response_code")
                .define("agent", SAME, "user_agent")
                .define("duration", FROM_MILLIS, "duration_ms")
                .sample("[2025-03-10T10:00:01.120Z] \"GET /a?x=1 HTTP/1.1\" 200 - 0 512 250 248 \"192.0.2.1\""
                        + " \"Fern/1.0\" \"0a1b-2c\" \"example.com\" \"10.0.0.1:8080\"");
    }

    /** What Apache's own config for mod_ssl writes to {@code ssl_request_log}. */
    static FormatRow sslRequest() {
        return new FormatRow("ssl-request")
                .sign(3, "TLS")
                .sign(3, "SSL")
                .pattern(escaped("[$time_local] <remote_host> $ssl_protocol $ssl_cipher \"$request\" $body_bytes_sent"))
                .sample("[10/Mar/2025:10:00:01 +0000] 192.0.2.1 TLSv1.3 TLS_AES_128_GCM_SHA256"
                        + " \"GET /a?x=1 HTTP/1.1\" 512");
    }

    static FormatRow squid() {
        return new FormatRow("squid")
                .sign(3, "_")
                .sign(3, "NONE/")
                .pattern(verbatim("<time#> <elapsed+> <remote_host> <result_code>/$status <bytes#> <method> <url*>"
                        + " <user> <hierarchy_code>/<peer> <content_type> ..."))
                .define("host", TARGET_HOST, "url")
                .define("duration", FROM_MILLIS, "elapsed")
                .sample("1741600801.120    250 192.0.2.1 TCP_MISS/200 512 GET http://example.com/a?x=1 -"
                        + " HIER_DIRECT/198.51.100.7 text/html");
    }
}
