package logtally.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of S3 as reading needs, on loopback. MinIO cannot hold odd keys. Keys are written as {@code bucket/key}. */
final class BucketServer implements AutoCloseable {
    private static final int PAGE_KEYS = 2;

    /** With a char for each byte. */
    final NavigableMap<String, String> objects = new ConcurrentSkipListMap<>();

    final Set<String> archived = ConcurrentHashMap.newKeySet();
    final List<String> authorizations = new CopyOnWriteArrayList<>();

    /** Runs before each reply about an object. */
    volatile Runnable beforeObject = () -> {};

    private final HttpServer server;

    BucketServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        String path = exchange.getRequestURI().getPath().substring(1);
        String query = exchange.getRequestURI().getRawQuery();
        if (query != null) {
            send(exchange, 200, listing(path.replace("/", "") + "/", query));
            return;
        }
        beforeObject.run();
        String body = objects.get(path);
        if (body == null) {
            send(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
        } else if (archived.contains(path) && exchange.getRequestMethod().equals("GET")) {
            send(exchange, 403, "<Error><Code>InvalidObjectState</Code></Error>");
        } else {
            sendObject(exchange, body);
        }
    }

    private static void sendObject(HttpExchange exchange, String body) throws IOException {
        String wanted = exchange.getRequestHeaders().getFirst("If-Match");
        String range = exchange.getRequestHeaders().getFirst("Range");
        exchange.getResponseHeaders().add("ETag", etag(body));
        exchange.getResponseHeaders().add("Last-Modified", "Tue, 11 Mar 2025 10:00:00 GMT");
        if (wanted != null && !wanted.equals(etag(body))) {
            send(exchange, 412, "<Error><Code>PreconditionFailed</Code></Error>");
        } else if (range == null) {
            send(exchange, 200, body.getBytes(ISO_8859_1));
        } else {
            int from = Integer.parseInt(range.replaceAll("bytes=|-.*", ""));
            int to = range.endsWith("-") ? body.length() : Integer.parseInt(range.replaceAll(".*-", "")) + 1;
            send(
                    exchange,
                    206,
                    body.substring(from, Math.min(to, body.length())).getBytes(ISO_8859_1));
        }
    }

    private String listing(String bucket, String query) {
        String prefix = bucket + parameter(query, "prefix");
        String after = bucket + parameter(query, "(?:continuation-token|marker)");
        boolean isFlat = parameter(query, "delimiter").isEmpty();
        List<String> names = objects.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> isFlat || key.indexOf('/', prefix.length()) < 0
                        ? key
                        : key.substring(0, key.indexOf('/', prefix.length()) + 1))
                .filter(name -> name.compareTo(after) > 0)
                .distinct()
                .toList();
        StringBuilder xml =
                new StringBuilder("<ListBucketResult><IsTruncated>" + (names.size() > PAGE_KEYS) + "</IsTruncated>");
        String key = "";
        for (String name : names.subList(0, Math.min(PAGE_KEYS, names.size()))) {
            key = name.substring(bucket.length());
            xml.append(
                    name.endsWith("/") && !name.equals(prefix)
                            ? "<CommonPrefixes><Prefix>" + key + "</Prefix></CommonPrefixes>"
                            : "<Contents><Key>" + key
                                    + "</Key><LastModified>2025-03-11T10:00:00.000Z</LastModified><ETag>"
                                    + etag(objects.get(name)) + "</ETag><Size>"
                                    + objects.get(name).length() + "</Size></Contents>");
        }
        return xml + "<NextContinuationToken>" + key + "</NextContinuationToken><NextMarker>" + key
                + "</NextMarker></ListBucketResult>";
    }

    private static String parameter(String query, String name) {
        Matcher value = Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(query);
        return value.find() ? URLDecoder.decode(value.group(1), UTF_8) : "";
    }

    private static String etag(String body) {
        return "\"" + Integer.toHexString(body.hashCode()) + "-1\"";
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        send(exchange, status, body.getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, byte[] bytes) throws IOException {
        boolean isHead = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().add("Content-Length", Integer.toString(bytes.length));
        exchange.sendResponseHeaders(status, isHead ? -1 : bytes.length);
        exchange.getResponseBody().write(isHead ? new byte[0] : bytes);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
