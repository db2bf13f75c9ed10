package logtally.parse.json;

import static logtally.parse.json.ValueForm.ABSOLUTE_URL;
import static logtally.parse.json.ValueForm.CLOCK_AND_DATE;
import static logtally.parse.json.ValueForm.ENCODED_AGENT;
import static logtally.parse.json.ValueForm.END_AND_START;
import static logtally.parse.json.ValueForm.MEANS_INFORMATION;
import static logtally.parse.json.ValueForm.MILLISECONDS;
import static logtally.parse.json.ValueForm.NANOSECONDS;
import static logtally.parse.json.ValueForm.PATH_AND_QUERY;
import static logtally.parse.json.ValueForm.REQUEST_LINE;
import static logtally.parse.json.ValueForm.STACK_TRACE;
import static logtally.parse.json.ValueForm.TEXT_OR_BYTES;
import static logtally.parse.json.ValueForm.WITH_UNIT;

import java.util.List;

/** The well-known kinds of JSON log. To add one, add a row here, and a line of it to {@code KnownShapesTest}. */
final class ShapeTable {
    /** Names a time that is under none of the usual names. It is a {@code time} too. */
    static final String OWN_TIME = "time of a shape";
    /** Names a time that is in UTC without saying so. */
    static final String TIME_IN_UTC = "time in UTC";

    /** A hit of an Elasticsearch query has this member, and the fields of its record under that prefix. */
    static final String HIT_MARK = "_index";

    static final String HIT_PREFIX = "_source.";

    private static final KnownShape USUAL_TIMES = new KnownShape().has("time", "timestamp", "@timestamp", "ts", "date");

    private static final KnownShape CADDY = new KnownShape(
                    "request.remote_ip", "request.remote_addr", "request.client_ip")
            .has("client", "request.client_ip", "request.remote_ip", "request.remote_addr")
            .has("user", "user_id")
            .has("host", "request.host")
            .has("method", "request.method")
            .has("url", "request.uri")
            .has("protocol", "request.proto")
            .has("bytes", "size")
            .has("referer", "request.headers.Referer.0")
            .has("agent", "request.headers.User-Agent.0");

    private static final KnownShape TRAEFIK = new KnownShape(
                    "ClientHost", "ClientAddr", "DownstreamStatus", "StartUTC", "StartLocal", "RouterName")
            .has(OWN_TIME, "StartUTC", "StartLocal")
            .has("client", "ClientHost", "ClientAddr")
            .has("user", "ClientUsername")
            .has("host", "RequestHost", "RequestAddr")
            .has("method", "RequestMethod")
            .has("url", "RequestPath")
            .has("protocol", "RequestProtocol")
            .has("status", "DownstreamStatus")
            .has("bytes", "DownstreamContentSize")
            .has("referer", "request_Referer")
            .has("agent", "request_User-Agent")
            .has("duration", NANOSECONDS, "Duration");

    private static final KnownShape CLOUDFLARE = new KnownShape(
                    "RayID",
                    "EdgeStartTimestamp",
                    "EdgeResponseStatus",
                    "ClientRequestURI",
                    "ClientRequestPath",
                    "ClientRequestHost")
            .has(OWN_TIME, "EdgeStartTimestamp", "EdgeEndTimestamp")
            .has("client", "ClientIP")
            .has("host", "ClientRequestHost")
            .has("method", "ClientRequestMethod")
            .has("url", "ClientRequestURI", "ClientRequestPath")
            .has("protocol", "ClientRequestProtocol")
            .has("status", "EdgeResponseStatus")
            .has("bytes", "EdgeResponseBytes")
            .has("referer", "ClientRequestReferer")
            .has("agent", "ClientRequestUserAgent")
            .has("duration", END_AND_START, "EdgeEndTimestamp", "EdgeStartTimestamp")
            .has("duration", MILLISECONDS, "EdgeTimeToFirstByteMs")
            .has("duration", MILLISECONDS, "OriginResponseDurationMs")
            .has("duration", NANOSECONDS, "OriginResponseTime");

    private static final KnownShape CLOUDFRONT = new KnownShape("c-ip", "cs-uri-stem", "sc-status", "x-edge-location")
            .has(OWN_TIME, "timestamp(ms)")
            .has(TIME_IN_UTC, CLOCK_AND_DATE, "time", "date")
            .has("client", "c-ip")
            .has("host", "x-host-header", "cs(Host)")
            .has("method", "cs-method")
            .has("url", PATH_AND_QUERY, "cs-uri-stem", "cs-uri-query")
            .has("protocol", "cs-protocol-version")
            .has("status", "sc-status")
            .has("bytes", "sc-bytes")
            .has("referer", "cs(Referer)")
            .has("agent", ENCODED_AGENT, "cs(User-Agent)")
            .has("duration", "time-taken");

    private static final KnownShape GOOGLE_CLOUD = new KnownShape()
            .has(OWN_TIME, "receiveTimestamp", "timestamp.seconds")
            .has("client", "httpRequest.remoteIp", "protoPayload.requestMetadata.callerIp")
            .has("user", "protoPayload.authenticationInfo.principalEmail")
            .has("host", ABSOLUTE_URL, "httpRequest.requestUrl")
            .has("method", "httpRequest.requestMethod")
            .has("url", "httpRequest.requestUrl")
            .has("protocol", "httpRequest.protocol")
            .has("status", "httpRequest.status")
            .has("bytes", "httpRequest.responseSize")
            .has("referer", "httpRequest.referer")
            .has("agent", "httpRequest.userAgent", "protoPayload.requestMetadata.callerSuppliedUserAgent")
            .has("duration", WITH_UNIT, "httpRequest.latency")
            .has("logger", "logName")
            .has("message", "textPayload", "jsonPayload.message", "jsonPayload.msg");

    private static final KnownShape ELASTIC = new KnownShape("@timestamp", "ecs.version")
            .has("client", "client.ip", "source.ip", "client.address", "source.address")
            .has("user", "user.name")
            .has("host", "url.domain")
            .has("host", ABSOLUTE_URL, "url.full")
            .has("host", "host.name", "host.hostname")
            .has("method", "http.request.method")
            .has("url", "url.original", "url.full")
            .has("url", PATH_AND_QUERY, "url.path", "url.query")
            .has("status", "http.response.status_code")
            .has("bytes", "http.response.body.bytes", "http.response.bytes")
            .has("referer", "http.request.referrer")
            .has("agent", "user_agent.original")
            .has("duration", NANOSECONDS, "event.duration")
            .has("level", "log.level")
            .has("logger", "log.logger")
            .has("thread", "process.thread.name")
            .has("exception", "error.type")
            .hasTrace("error.stack_trace");

    private static final KnownShape ELASTICSEARCH_HIT = ELASTIC.under(HIT_PREFIX);
    private static final KnownShape HIT_TIMES = new KnownShape(HIT_MARK)
            .has(OWN_TIME, "_source.time", "_source.timestamp", "_source.@timestamp", "_source.ts");

    private static final KnownShape OPEN_TELEMETRY = new KnownShape(
                    "timeUnixNano",
                    "observedTimeUnixNano",
                    "startTimeUnixNano",
                    "severityText",
                    "severityNumber",
                    "severity_text",
                    "severity_number",
                    "SeverityText",
                    "SeverityNumber",
                    "Body")
            .has(OWN_TIME, "timeUnixNano", "observedTimeUnixNano", "startTimeUnixNano")
            .has("client", "attributes.client.address", "attributes.http.client_ip")
            .has("host", "attributes.server.address", "attributes.http.host")
            .has("method", "attributes.http.request.method", "attributes.http.method")
            .has("url", PATH_AND_QUERY, "attributes.url.path", "attributes.url.query")
            .has("url", "attributes.url.full", "attributes.http.target", "attributes.http.url")
            .has("status", "attributes.http.response.status_code", "attributes.http.status_code")
            .has("bytes", "attributes.http.response.body.size")
            .has("agent", "attributes.user_agent.original", "attributes.http.user_agent")
            .has("duration", END_AND_START, "endTimeUnixNano", "startTimeUnixNano")
            .has("level", "severityText", "severity_text", "SeverityText")
            .has("logger", "scope.name")
            .has("thread", "attributes.thread.name")
            .has("message", "body.stringValue", "body", "Body")
            .has("exception", "attributes.exception.type")
            .hasTrace("attributes.exception.stacktrace");

    private static final KnownShape JOURNALD = new KnownShape("__REALTIME_TIMESTAMP", "__CURSOR")
            .has(OWN_TIME, "__REALTIME_TIMESTAMP")
            .has("host", "_HOSTNAME")
            .has("program", "SYSLOG_IDENTIFIER", "_COMM")
            .has("pid", "_PID", "SYSLOG_PID")
            .has("level", "PRIORITY")
            .has("message", TEXT_OR_BYTES, "MESSAGE");

    private static final KnownShape CLOUDTRAIL = new KnownShape("eventName", "eventSource")
            .has("client", "sourceIPAddress")
            .has("user", "userIdentity.userName", "userIdentity.arn")
            .has("agent", "userAgent");

    private static final KnownShape KUBERNETES_AUDIT = new KnownShape("auditID")
            .has(OWN_TIME, "requestReceivedTimestamp", "stageTimestamp")
            .has("client", "sourceIPs.0")
            .has("user", "user.username")
            .has("url", "requestURI")
            .has("status", "responseStatus.code")
            .has("agent", "userAgent");

    private static final KnownShape ISTIO = new KnownShape("response_flags")
            .has(OWN_TIME, "start_time")
            .has("client", "downstream_remote_address")
            .has("host", "authority")
            .has("status", "response_code")
            .has("bytes", "bytes_sent")
            .has("agent", "user_agent");

    private static final KnownShape AZURE_GATEWAY = new KnownShape("properties.httpStatus")
            .has("client", "properties.clientIP")
            .has("host", "properties.originalHost", "properties.host")
            .has("method", "properties.httpMethod")
            .has("url", "properties.originalRequestUriWithArgs")
            .has("url", PATH_AND_QUERY, "properties.requestUri", "properties.requestQuery")
            .has("protocol", "properties.httpVersion")
            .has("status", "properties.httpStatus")
            .has("bytes", "properties.sentBytes")
            .has("agent", "properties.userAgent");

    private static final KnownShape MICROSOFT_365 = new KnownShape("CreationTime")
            .has(OWN_TIME, "CreationTime")
            .has(TIME_IN_UTC, "CreationTime")
            .has("client", "ClientIP")
            .has("user", "UserId");

    private static final KnownShape GOOGLE_WORKSPACE = new KnownShape("id.applicationName")
            .has(OWN_TIME, "id.time")
            .has("client", "ipAddress")
            .has("user", "actor.email");

    private static final KnownShape OKTA = new KnownShape("displayMessage")
            .has(OWN_TIME, "published")
            .has("client", "client.ipAddress")
            .has("user", "actor.alternateId")
            .has("agent", "client.userAgent.rawUserAgent")
            .has("message", "displayMessage");

    private static final KnownShape OSQUERY =
            new KnownShape("hostIdentifier").has(OWN_TIME, "unixTime").has("host", "hostIdentifier");

    private static final KnownShape SURICATA = new KnownShape("event_type")
            .has("client", "src_ip")
            .has("host", "http.hostname")
            .has("method", "http.http_method")
            .has("url", "http.url")
            .has("status", "http.status")
            .has("referer", "http.http_refer")
            .has("agent", "http.http_user_agent");

    private static final KnownShape ZEEK = new KnownShape("id.orig_h")
            .has("client", "id.orig_h")
            .has("url", "uri")
            .has("status", "status_code")
            .has("bytes", "response_body_len")
            .has("referer", "referrer")
            .has("agent", "user_agent");

    private static final KnownShape NGINX = new KnownShape(
                    "remote_addr",
                    "time_local",
                    "time_iso8601",
                    "request_uri",
                    "request_method",
                    "request_time",
                    "body_bytes_sent",
                    "http_user_agent")
            .has(OWN_TIME, "time_iso8601", "time_local", "msec")
            .has("client", "remote_addr", "http_x_forwarded_for")
            .has("user", "remote_user")
            .has("host", "http_host", "server_name")
            .has("method", "request_method")
            .has("method", REQUEST_LINE, "request")
            .has("url", "url", "request_uri")
            .has("url", REQUEST_LINE, "request")
            .has("url", PATH_AND_QUERY, "uri", "args")
            .has("protocol", REQUEST_LINE, "request")
            .has("protocol", "server_protocol")
            .has("query", "args", "query_string")
            .has("bytes", "body_bytes_sent", "bytes_sent")
            .has("referer", "http_referer", "http_referrer")
            .has("agent", "http_user_agent", "user_agent")
            .has("duration", "request_time", "upstream_response_time");

    private static final KnownShape MONGODB = new KnownShape("t.$date")
            .has(OWN_TIME, "t.$date")
            .has("level", "s")
            .has("logger", "c")
            .has("thread", "ctx");

    private static final KnownShape SERILOG = new KnownShape("@t")
            .has(OWN_TIME, "@t")
            .has("level", "@l")
            .has("level", MEANS_INFORMATION, "@t")
            .has("logger", "SourceContext")
            .has("message", "@m", "@mt")
            .has("exception", STACK_TRACE, "@x");

    private static final KnownShape PINO_AND_BUNYAN = new KnownShape("pid", "hostname")
            .has("client", "req.remoteAddress")
            .has("host", "req.headers.host", "hostname")
            .has("method", "req.method")
            .has("url", "url", "req.url")
            .has("status", "res.statusCode")
            .has("referer", "req.headers.referer")
            .has("agent", "req.headers.user-agent")
            .has("duration", MILLISECONDS, "responseTime")
            .has("logger", "name")
            .has("exception", "err.type", "err.name");

    private static final KnownShape PYTHON = new KnownShape("levelname")
            .has(OWN_TIME, "asctime")
            .has("level", "levelname")
            .has("logger", "name")
            .has("thread", "threadName");

    private static final KnownShape OTHER_NAMES = new KnownShape()
            .has(
                    OWN_TIME,
                    "eventTime",
                    "EventTime",
                    "timeMillis",
                    "instant.epochSecond",
                    "Timestamp",
                    "timeStamp",
                    "eventTimestamp",
                    "TimeGenerated",
                    "datetime",
                    "Datetime")
            .has("level", "severity")
            .has("logger", "logger_name", "loggerName")
            .has("thread", "thread_name")
            .has("message", "msg")
            .has("exception", "thrown.name")
            .hasTrace("stack_trace")
            .hasTrace("exc_info");

    /** Where a line is of several, the first that has a value gives it. */
    static final List<KnownShape> ROWS = List.of(
            USUAL_TIMES,
            CADDY,
            TRAEFIK,
            CLOUDFLARE,
            CLOUDFRONT,
            GOOGLE_CLOUD,
            ELASTIC,
            ELASTICSEARCH_HIT,
            HIT_TIMES,
            OPEN_TELEMETRY,
            JOURNALD,
            CLOUDTRAIL,
            KUBERNETES_AUDIT,
            ISTIO,
            AZURE_GATEWAY,
            MICROSOFT_365,
            GOOGLE_WORKSPACE,
            OKTA,
            OSQUERY,
            SURICATA,
            ZEEK,
            NGINX,
            MONGODB,
            SERILOG,
            PINO_AND_BUNYAN,
            PYTHON,
            OTHER_NAMES);

    private ShapeTable() {}
}
