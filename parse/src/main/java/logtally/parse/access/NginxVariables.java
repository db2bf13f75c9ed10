package logtally.parse.access;

import logtally.parse.template.ValueShape;
import logtally.parse.template.Variable;

/** What the values of nginx's variables look like. Apache's directives and HAProxy's items take the same names. */
final class NginxVariables {
    private NginxVariables() {}

    /** The variable that nginx calls so, or a header or other text of the user's own. */
    static Variable named(String name) {
        switch (name) {
            case "status":
                return new Variable(name, ValueShape.STATUS);
            case "body_bytes_sent":
            case "bytes_sent":
                Variable size = new Variable(name, ValueShape.NUMBER);
                size.dashIsZero = true;
                return size;
            case "time_local":
                return Variable.stamp(name, Variable.LOCAL_TIME);
            case "time_iso8601":
                return Variable.stamp(name, Variable.ISO_TIME);
            case "request":
            case "http_user_agent":
            case "http_cookie":
                return Variable.text(name, Variable.Spaces.USUALLY);
            case "remote_user":
                Variable user = Variable.text(name, Variable.Spaces.SOMETIMES);
                user.none = "\"\""; // How Apache writes an empty name.
                return user;
            case "request_uri":
            case "uri":
            case "document_uri":
                Variable path = Variable.text(name, Variable.Spaces.SOMETIMES);
                path.lead = '/';
                return path;
            default:
                return plain(name);
        }
    }

    private static Variable plain(String name) {
        if (isAmong(
                name,
                " request_length request_time msec connection connection_requests"
                        + " connection_time pid remote_port server_port ")) {
            return new Variable(name, ValueShape.NUMBER);
        }
        if (isAmong(
                name,
                " server_addr server_name host hostname scheme https request_method"
                        + " server_protocol request_id pipe gzip_ratio ssl_protocol ssl_cipher content_length"
                        + " upstream_cache_status is_args ident vhost first_word ")) {
            return new Variable(name, ValueShape.WORD);
        }
        boolean summed = name.startsWith("upstream_")
                && isAmong(
                        name.substring("upstream_".length()),
                        " response_time connect_time header_time queue_time response_length bytes_received bytes_sent ");
        boolean listed = isAmong(
                name,
                " remote_addr remote_host realip_remote_addr http_x_forwarded_for proxy_add_x_forwarded_for"
                        + " upstream_addr upstream_status ");
        Variable variable = new Variable(name, summed || listed ? ValueShape.LIST : ValueShape.TEXT);
        variable.summed = summed;
        return variable;
    }

    private static boolean isAmong(String name, String spacedNames) {
        return spacedNames.contains(" " + name + " ");
    }
}
