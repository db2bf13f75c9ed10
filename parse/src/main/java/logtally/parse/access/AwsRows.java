package logtally.parse.access;

import static logtally.parse.access.Definition.Kind.CLIENT;
import static logtally.parse.access.Definition.Kind.FROM_MILLIS;
import static logtally.parse.access.Definition.Kind.HOST;
import static logtally.parse.access.Definition.Kind.SAME;
import static logtally.parse.access.Definition.Kind.SUM_OF_STEPS;
import static logtally.parse.access.Definition.Kind.URL_HOST;
import static logtally.parse.access.LinePattern.escaped;
import static logtally.parse.access.LinePattern.verbatim;

/** The access logs of AWS. It adds fields at the end, so a line may have fewer or more. */
final class AwsRows {
    private AwsRows() {}

    static FormatRow applicationLoadBalancer() {
        FormatRow row = new FormatRow("alb")
                .sign(1, ":")
                .pattern(escaped("<type> <time@> <elb> <client:port> <target:port> <request_processing_time#>"
                        + " <target_processing_time#> <response_processing_time#> <elb_status_code#>"
                        + " <target_status_code#> <received_bytes#> <sent_bytes#> \"<request>\" \"<user_agent>\""
                        + " <ssl_cipher> <ssl_protocol> <target_group_arn> \"<trace_id>\"| \"<domain_name>\""
                        + " \"<chosen_cert_arn>\" <matched_rule_priority#> <request_creation_time>"
                        + " \"<actions_executed>\" \"<redirect_url>\" \"<error_reason>\" \"<target:port_list>\""
                        + " \"<target_status_code_list>\" \"<classification>\" \"<classification_reason>\""
                        + " <conn_trace_id> \"<transformed_host>\" \"<transformed_uri>\""
                        + " \"<request_transform_status>\" ..."))
                .sample("h2 2025-03-10T10:00:01.120000Z app/lb/01 192.0.2.1:51000 10.0.0.1:8080 0.001 0.249 0.000"
                        + " 200 200 90 512 \"GET https://example.com:443/a?x=1 HTTP/2.0\" \"Fern/1.0\" - - arn:tg"
                        + " \"Root=1-2\"");
        return withBalancerNames(row, "target");
    }

    static FormatRow classicLoadBalancer() {
        String start = "<time@> <elb> <client:port> <backend:port> <request_processing_time#>"
                + " <backend_processing_time#> <response_processing_time#> <elb_status_code#> <backend_status_code#>"
                + " <received_bytes#> <sent_bytes#>";
        FormatRow row = new FormatRow("elb")
                .sign(0, "T")
                .pattern(escaped(start + " \"<request>\"| \"<user_agent>\" <ssl_cipher> <ssl_protocol> ..."))
                .pattern(verbatim(start + " <request'> <user_agent'> <ssl_cipher> <ssl_protocol> ..."))
                .sample("2025-03-10T10:00:01.120000Z lb 192.0.2.1:51000 10.0.0.1:8080 0.00004 0.2499 0.00006 200 200"
                        + " 0 512 \"GET http://example.com:80/a?x=1 HTTP/1.1\" \"Fern/1.0\" - -");
        return withBalancerNames(row, "backend");
    }

    private static FormatRow withBalancerNames(FormatRow row, String server) {
        return row.endpoint("client")
                .endpoint(server)
                .define("client", CLIENT, "client_ip")
                .define("host", URL_HOST, "url")
                .define("path", SAME, "path") // For its place in the list of --sample.
                .define("status", SAME, "elb_status_code")
                .define("bytes", SAME, "sent_bytes")
                .define("agent", SAME, "user_agent")
                .define(
                        "duration",
                        SUM_OF_STEPS,
                        "request_processing_time",
                        server + "_processing_time",
                        "response_processing_time");
    }

    static FormatRow networkLoadBalancer() {
        return new FormatRow("nlb")
                .sign(0, "tls")
                .pattern(verbatim("<type> <version#> <time@> <elb> <listener> <client:port> <destination:port>"
                        + " <connection_time#> <tls_handshake_time#> <received_bytes#> <sent_bytes#>"
                        + " <incoming_tls_alert> <chosen_cert_arn> <chosen_cert_serial> <tls_cipher>"
                        + " <tls_protocol_version> <tls_named_group> <domain_name>| <alpn_fe_protocol>"
                        + " <alpn_be_protocol> <alpn_client_preference_list> <tls_connection_creation_time> ..."))
                .inUtc()
                .endpoint("client")
                .endpoint("destination")
                .define("client", CLIENT, "client_ip")
                .define("host", SAME, "domain_name")
                .define("bytes", SAME, "sent_bytes")
                .define("duration", FROM_MILLIS, "connection_time")
                .sample(
                        "tls 2.0 2025-03-10T10:00:01 net/lb/01 a1b2 192.0.2.1:51000 10.0.0.1:443 250 9 90 512 - arn:cert"
                                + " - ECDHE-RSA-AES128-SHA tlsv12 - example.com h2 h2 \"h2\",\"http/1.1\" 2025-03-10T10:00:00");
    }

    static FormatRow s3() {
        return new FormatRow("s3")
                .sign(2, "[")
                .pattern(verbatim("<bucket_owner> <bucket> [$time_local] <remote_ip> <requester> <request_id>"
                        + " <operation> <key> <request'> <http_status#> <error_code> $bytes_sent <object_size#>"
                        + " <total_time#> <turn_around_time#> <referer'> <user_agent'> <version_id>| <host_id>"
                        + " <signature_version> <cipher_suite> <authentication_type> <host_header> <tls_version>"
                        + " <access_point_arn> <acl_required> ..."))
                .define("client", CLIENT, "remote_ip")
                .define("user", SAME, "requester")
                .define("host", HOST, "host_header")
                .define("status", SAME, "http_status")
                .define("agent", SAME, "user_agent")
                .define("duration", FROM_MILLIS, "total_time")
                .sample("0a1b2c shop [10/Mar/2025:10:00:01 +0000] 192.0.2.1 - 3E5742 REST.GET.OBJECT a"
                        + " \"GET /a?x=1 HTTP/1.1\" 200 - 512 512 250 9 \"-\" \"Fern/1.0\" - aWQ= SigV4"
                        + " TLS_AES_128_GCM_SHA256 QueryString example.com TLSv1.3 - -");
    }
}
