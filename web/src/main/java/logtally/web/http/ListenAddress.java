package logtally.web.http;

import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.query.Query;

/** The value of {@code --listen}: {@code PORT}, {@code :PORT}, {@code HOST} or {@code HOST:PORT}. With no host it is loopback. */
public final class ListenAddress {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int USUAL_PORT = 8377;
    private static final int MAX_PORT = 65_535;
    private static final Pattern FORM = Pattern.compile("(?:(\\[[\\da-fA-F:.]+]|[\\w.-]*)(?::(\\d{1,5}))?)");
    private static final Pattern NUMERIC_HOST = Pattern.compile("\\[[\\da-f:.]+]|\\d+(\\.\\d+){3}");

    final String host;
    final InetSocketAddress socket;

    public ListenAddress(String text) {
        Matcher parts = FORM.matcher(Query.isNumber(text) ? ":" + text : text);
        if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > MAX_PORT)) {
            throw Failure.usage(
                    "--listen takes a port, or an address such as 127.0.0.1:8377 or [::1]:8377, not '" + text + "'");
        }
        host = parts.group(1).isEmpty() ? LOOPBACK : parts.group(1).toLowerCase(Locale.ROOT);
        socket = new InetSocketAddress(host, parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2)));
        if (socket.isUnresolved()) {
            throw Failure.usage("--listen: no address is known for " + host);
        }
    }

    boolean isLoopback() {
        return socket.getAddress().isLoopbackAddress();
    }

    /** Another site's page can reach this server by pointing its own name here, which the {@code Host} header gives away. */
    boolean answersTo(String hostHeader) {
        String name = hostHeader.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
        boolean isLocal = name.equals("localhost") || name.equals("[::1]") || name.matches("127(\\.\\d+){3}");
        return isLocal
                || name.equals(host)
                || (!isLoopback() && NUMERIC_HOST.matcher(name).matches());
    }
}
