package logtally.web.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The path and the parameters of a GET. */
public final class Request {
    /** Decoded, with its leading slash. */
    public final String path;

    /** A char for each byte, since a key need not be UTF-8. */
    private final Map<String, String> parameters = new HashMap<>();

    Request(URI uri) {
        path = Objects.requireNonNullElse(uri.getPath(), "");
        for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], ISO_8859_1));
        }
    }

    /** Empty if it is absent. */
    public byte[] bytes(String name) {
        return parameters.getOrDefault(name, "").getBytes(ISO_8859_1);
    }

    public String text(String name) {
        return new String(bytes(name), UTF_8);
    }
}
