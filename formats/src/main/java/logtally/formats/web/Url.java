package logtally.formats.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL as a user wrote it. Its password and its query are secrets, so it shows itself without them. */
final class Url {
    private static final int MAX_PORT = 65_535;

    private static final Pattern PARTS = Pattern.compile(
            "(https?://)(?:([^/?#]*)@)?([^/?#]*)([^?#]*)([^#]*).*", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]|%(?!\\p{XDigit}{2})");

    /** With the query, and without the user. */
    final URI request;

    /** As {@code user:password}, decoded; null if the URL has neither. */
    final @Nullable String login;

    private final String name;

    private Url(URI request, @Nullable String login, String name) {
        this.request = request;
        this.login = login;
        this.name = name;
    }

    /** Null if it is no http or https URL. What a browser would escape is escaped, and the rest is sent as it is. */
    static @Nullable Url parse(String text) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String server = parts.group(1).toLowerCase(Locale.ROOT) + parts.group(3);
        try {
            URI request = new URI(server + escape(parts.group(4) + parts.group(5)));
            java.net.URL checked = request.toURL();
            if (checked.getHost().isEmpty() || checked.getPort() > MAX_PORT) {
                return null;
            }
            return new Url(request, parts.group(2) == null ? null : loginOf(parts.group(2)), server + parts.group(4));
        } catch (URISyntaxException | IOException | IllegalArgumentException notAUrl) {
            return null;
        }
    }

    private static String escape(String text) {
        return NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
    }

    private static String loginOf(String userInfo) {
        String login = URLDecoder.decode(escape(userInfo).replace("+", "%2B"), UTF_8);
        return userInfo.contains(":") ? login : login + ":";
    }

    /** Where a redirect leads; null if that is no http or https URL. */
    @Nullable
    Url resolve(String location) {
        try {
            // URL takes what URI refuses, such as a space, but drops the file's name before a lone query.
            String reference = location.startsWith("?") ? request.getRawPath() + location : location;
            return parse(new java.net.URL(request.toURL(), reference).toString());
        } catch (IOException notAUrl) {
            return null;
        }
    }

    boolean isSecure() {
        return request.getScheme().equals("https");
    }

    /** In lower case. URI has no host where the name holds an underscore, as a container's often does. */
    String host() {
        return request.getRawAuthority().replaceFirst(":\\d*$", "").toLowerCase(Locale.ROOT);
    }

    int port() {
        String port = request.getRawAuthority().substring(host().length());
        return port.length() > 1 ? Integer.parseInt(port.substring(1)) : defaultPort();
    }

    private int defaultPort() {
        return isSecure() ? 443 : 80;
    }

    /** Whether what was meant for this URL's server may go to the other's: the same one, or its https. */
    boolean trusts(Url other) {
        boolean isUpgrade = other.isSecure() && port() == defaultPort() && other.port() == other.defaultPort();
        return host().equals(other.host()) && (isUpgrade || (isSecure() == other.isSecure() && port() == other.port()));
    }

    /** The URL without its secrets. The number tells apart URLs that differ only in a secret. */
    URI location(int number) {
        return URI.create(
                request.getScheme() + "://" + request.getRawAuthority() + request.getRawPath() + "#" + number);
    }

    @Override
    public String toString() {
        return name;
    }
}
