package logtally.web.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The path, the parameters and the headers of a GET. */
public final class Request {
    /** Decoded, with its leading slash. */
    public final String path;

    /** A char for each byte, since a key need not be UTF-8. */
    private final Map<String, List<String>> parameters = new LinkedHashMap<>();

    private final Headers headers;

    Request(URI uri, Headers headers) {
        this.headers = headers;
        path = Objects.requireNonNullElse(uri.getPath(), "");
        for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                parameters
                        .computeIfAbsent(parts[0], name -> new ArrayList<>())
                        .add(parts.length < 2 ? "" : URLDecoder.decode(parts[1], ISO_8859_1));
            }
        }
    }

    public Set<String> names() {
        return parameters.keySet();
    }

    /** The last value of a parameter. Empty if it is absent. */
    public byte[] bytes(String name) {
        List<String> values = parameters.getOrDefault(name, List.of(""));
        return values.get(values.size() - 1).getBytes(ISO_8859_1);
    }

    public String text(String name) {
        return new String(bytes(name), UTF_8);
    }

    /** Every value of a parameter, in order. */
    public List<String> texts(String name) {
        return parameters.getOrDefault(name, List.of()).stream()
                .map(value -> new String(value.getBytes(ISO_8859_1), UTF_8))
                .collect(Collectors.toList());
    }

    /** Empty if it is absent. */
    String header(String name) {
        return Objects.requireNonNullElse(headers.getFirst(name), "");
    }

    /** Whether a browser says that a page of another site, or of another port of this host, has made the request. */
    public boolean isFromElsewhere() {
        return header("Sec-Fetch-Site").endsWith("-site");
    }
}
