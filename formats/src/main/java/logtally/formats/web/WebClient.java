package logtally.formats.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes requests over kept-alive connections, and follows redirects. The JDK's newer HttpClient takes several times as
 * long to start as HttpURLConnection, and has no timeout for a body that stalls.
 */
final class WebClient {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(5);

    /** A longer page of error is not worth reading to keep the connection. */
    private static final int MAX_DISCARDED_BYTES = 256 << 10;

    final WebOptions options;
    private final Proxies proxies;
    private final Pacer pacer;
    private final Set<String> answering = ConcurrentHashMap.newKeySet();

    WebClient(WebOptions options) {
        this.options = options;
        proxies = new Proxies(options.environment);
        pacer = new Pacer(options.requestsPerSecond);
        Properties jdk = System.getProperties();
        jdk.putIfAbsent("http.maxConnections", Integer.toString(WebOptions.MAX_CONNECTIONS));
        // Otherwise the JDK silently drops headers such as Origin, and a proxy's password for https.
        jdk.putIfAbsent("sun.net.http.allowRestrictedHeaders", "true");
        jdk.putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /** A reply with the body or, if the server takes ranges, with a part such as {@code 100-} or {@code 100-199}. */
    HttpURLConnection get(Url url, @Nullable String range) throws IOException {
        Url target = url;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection reply = send(url, target, range);
            int status = reply.getResponseCode();
            if (status == HttpURLConnection.HTTP_OK
                    || status == HttpURLConnection.HTTP_NO_CONTENT
                    || (status == HttpURLConnection.HTTP_PARTIAL && range != null)) {
                return reply;
            }
            String location = reply.getHeaderField("Location");
            discard(reply);
            if (!REDIRECTS.contains(status) || location == null) {
                throw fault(reply);
            }
            target = redirected(target, location);
        }
        throw WebFault.permanent("it is redirected more than " + MAX_REDIRECTS + " times");
    }

    private HttpURLConnection send(Url asked, Url target, @Nullable String range) throws IOException {
        HttpURLConnection connection = proxies.connectionTo(target);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(options.timeoutMillis);
        connection.setReadTimeout(options.timeoutMillis);
        headers(asked, target, range).forEach(connection::setRequestProperty);
        pacer.await();
        try {
            connection.getResponseCode();
        } catch (IOException | RuntimeException e) {
            WebFault fault = WebFault.of(e, answering.contains(target.request.getRawAuthority()));
            Url proxy = proxies.of(target);
            throw proxy == null ? fault : new WebFault(fault.kind, fault.getMessage() + ", through the proxy " + proxy);
        }
        answering.add(target.request.getRawAuthority());
        return connection;
    }

    private Map<String, String> headers(Url asked, Url target, @Nullable String range) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (asked.trusts(target)) {
            for (Map.Entry<String, String> header : options.headers) {
                String separator = header.getKey().equalsIgnoreCase("Cookie") ? "; " : ", ";
                headers.merge(header.getKey(), header.getValue(), (first, next) -> first + separator + next);
            }
            if (asked.login != null) {
                headers.putIfAbsent(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(asked.login.getBytes(UTF_8)));
            }
        }
        headers.putIfAbsent("User-Agent", "logtally");
        headers.putIfAbsent("Accept", "*/*");
        headers.putIfAbsent("Accept-Encoding", "identity");
        if (range != null) {
            headers.put("Range", "bytes=" + range);
        }
        return headers;
    }

    private static Url redirected(Url from, String location) throws WebFault {
        Url to = from.resolve(location);
        if (to == null) {
            throw WebFault.permanent("it is redirected to something that is not an http or https URL");
        }
        if (from.isSecure() && !to.isSecure()) {
            throw WebFault.permanent("it is redirected from https to http, where nothing vouches for the server");
        }
        return to;
    }

    private WebFault fault(HttpURLConnection reply) throws IOException {
        WebFault fault = WebFault.ofStatus(reply.getResponseCode());
        if (fault.kind != WebFault.Kind.TEMPORARY) {
            return fault;
        }
        Duration pause = retryAfter(reply);
        if (pause.compareTo(MAX_RETRY_AFTER) > 0) {
            return WebFault.permanent(fault.getMessage() + ", and asks to wait " + pause.toSeconds() + " seconds");
        }
        pacer.holdAll(pause);
        return fault;
    }

    /** Retry-After holds seconds or a date. A date is compared with the server's own Date header. */
    private static Duration retryAfter(HttpURLConnection reply) {
        long seconds = reply.getHeaderFieldLong("Retry-After", -1);
        if (seconds >= 0) {
            return Duration.ofSeconds(seconds);
        }
        long now = reply.getHeaderFieldDate("Date", System.currentTimeMillis());
        return Duration.ofMillis(Math.max(0, reply.getHeaderFieldDate("Retry-After", now) - now));
    }

    /** Reading a body to its end is what frees the connection for the next request. */
    private static void discard(HttpURLConnection reply) {
        try (InputStream body = reply.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST
                ? reply.getErrorStream()
                : reply.getInputStream()) {
            if (body != null) {
                body.readNBytes(MAX_DISCARDED_BYTES);
            }
        } catch (IOException e) {
            reply.disconnect();
        }
    }
}
