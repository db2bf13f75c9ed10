package logtally.parse.access;

import org.jspecify.annotations.Nullable;

/** One thing that a server writes into its lines. */
final class Variable {
    /** How likely a {@link ValueShape#TEXT} is to hold spaces, in rising order. */
    enum Spaces {
        SELDOM,
        SOMETIMES,
        USUALLY
    }

    static final String LOCAL_TIME = "10/Mar/2025:10:00:01 +0000";
    static final String ISO_TIME = "2025-03-10T10:00:01+00:00";

    final String name;
    final ValueShape shape;
    Spaces spaces = Spaces.SELDOM;
    /** The byte that it starts with unless it is empty, by which it can be told from a variable right before it. */
    char lead;
    /** Whether the lead is only a mark, as the {@code ?} before a query. */
    boolean dropsLead;
    /** Whether a list of its values stands for their sum. */
    boolean summed;
    /** Whether a dash is its way to write 0, as with Apache's {@code %b}. */
    boolean dashIsZero;
    /** A way to write no value, besides a dash and nothing at all. */
    @Nullable
    String none;
    /** For a stamp, one such. */
    String sample = "";
    /** For a stamp that is not in a standard spelling, its {@code java.time} pattern. */
    @Nullable
    String timePattern;

    /** For the shape {@link ValueShape#ENCLOSED}. */
    @Nullable
    Enclosure enclosure;

    Variable(String name, ValueShape shape) {
        this.name = name;
        this.shape = shape;
    }

    static Variable stamp(String name, String sample) {
        Variable stamp = new Variable(name, ValueShape.STAMP);
        stamp.sample = sample;
        return stamp;
    }

    static Variable text(String name, Spaces spaces) {
        Variable text = new Variable(name, ValueShape.TEXT);
        text.spaces = spaces;
        return text;
    }

    /** A number as load balancers write them, with {@code -1} for a step that was not reached. */
    static Variable number(String name, ValueShape shape) {
        Variable number = new Variable(name, shape);
        number.none = "-1";
        return number;
    }

    static Variable enclosed(String name, Enclosure enclosure) {
        Variable enclosed = new Variable(name, ValueShape.ENCLOSED);
        enclosed.enclosure = enclosure;
        return enclosed;
    }

    /** Whether a line may lack it, and then lacks the space after it too. */
    boolean isOptional() {
        return enclosure != null && enclosure.optional;
    }

    /** A query with its {@code ?}, or nothing. */
    static Variable markedQuery(String name) {
        Variable query = new Variable(name, ValueShape.WORD);
        query.lead = '?';
        query.dropsLead = true;
        return query;
    }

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
                return stamp(name, LOCAL_TIME);
            case "time_iso8601":
                return stamp(name, ISO_TIME);
            case "request":
            case "http_user_agent":
            case "http_cookie":
                return text(name, Spaces.USUALLY);
            case "remote_user":
                Variable user = text(name, Spaces.SOMETIMES);
                user.none = "\"\""; // How Apache writes an empty name.
                return user;
            case "request_uri":
            case "uri":
            case "document_uri":
                Variable path = text(name, Spaces.SOMETIMES);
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
