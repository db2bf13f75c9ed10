package logtally.formats.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import logtally.core.Failure;

/** How a run treats web servers. */
public final class WebOptions {
    public static final int MAX_CONNECTIONS = 256;

    private static final String TOKEN = "[\\w!#$%&'*+.^`|~-]+";

    /** Headers that the user may not set, because the body would then not be the whole file. */
    private static final Set<String> OWN_HEADERS = Set.of("range", "if-range", "content-length", "transfer-encoding");

    public int connections = 8;
    public double requestsPerSecond = Double.POSITIVE_INFINITY;

    /** Whether a member of a range that gets a 403 is passed over. */
    public boolean skipsForbidden;

    /** For the proxy variables. */
    public Map<String, String> environment = System.getenv();

    /** The longest silence of a server. */
    public int timeoutMillis = 30_000;

    /** The pause before the first retry, which then doubles. */
    public int backOffMillis = 250;

    final List<Map.Entry<String, String>> headers = new ArrayList<>();

    /** Takes {@code Name: value}. No message repeats it, since even a malformed one may be a secret. */
    public void addHeader(String header) {
        int colon = header.indexOf(':');
        String name = header.substring(0, Math.max(0, colon)).strip();
        String value = header.substring(colon + 1).strip();
        if (!name.matches(TOKEN) || !value.matches("[\\t -~]*")) {
            throw Failure.usage("--header takes one line of ASCII, as in --header 'Authorization: Bearer TOKEN'");
        }
        if (OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            throw Failure.usage("--header cannot set " + name + ", since logtally reads each URL whole");
        }
        headers.add(Map.entry(name, value));
    }
}
