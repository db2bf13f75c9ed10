package logtally.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import logtally.core.Failure;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.jspecify.annotations.Nullable;

/** An answer. Its body is made before any of it is sent, so that a failure is never half a page; only a {@link Sequel} comes later. */
public final class Response {
    public static final int OK = 200;
    private static final int SEE_OTHER = 303;
    public static final int BAD_REQUEST = 400;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    static final int NOT_ALLOWED = 405;
    static final int URL_TOO_LONG = 414;
    public static final int FAILED = 500;
    public static final int BUSY = 503;

    public static final String POLICY = "Content-Security-Policy";
    private static final int MAX_BYTES = 32 << 20;

    final Map<String, String> headers = new HashMap<>();
    final ByteArrayOutputStream body = new ByteArrayOutputStream();
    int status = OK;

    @Nullable
    Sequel sequel;

    /** The rest of a body, sent as it is worked out. A write fails once the browser has left. */
    public interface Sequel extends Closeable {
        void writeTo(OutputStream out) throws IOException;

        /** Called whether or not anything was written. */
        @Override
        void close();
    }

    private Response(String type) {
        headers.put("Content-Type", type);
        headers.put(POLICY, "default-src 'none'; frame-ancestors 'none'");
        headers.put("X-Content-Type-Options", "nosniff");
        headers.put("Referrer-Policy", "no-referrer");
        headers.put("Cross-Origin-Resource-Policy", "same-origin");
        headers.put("Cross-Origin-Opener-Policy", "same-origin");
        headers.put("Cache-Control", "no-store");
    }

    public static Response of(String type, IOConsumer<OutputStream> content) throws IOException {
        Response response = new Response(type);
        content.accept(new ThresholdingOutputStream(
                MAX_BYTES,
                full -> {
                    throw Failure.usage("the answer is over " + (MAX_BYTES >> 20)
                            + " MiB; ask for fewer rows, or use the command line");
                },
                unused -> response.body));
        return response;
    }

    public static Response text(int status, String message) {
        Response response = new Response("text/plain; charset=utf-8").withStatus(status);
        response.body.writeBytes((message + "\n").getBytes(UTF_8));
        return response;
    }

    public static Response redirect(String location) {
        return text(SEE_OTHER, "See " + location).withHeader("Location", location);
    }

    public Response withSequel(Sequel rest) {
        sequel = rest;
        return this;
    }

    public Response withStatus(int code) {
        status = code;
        return this;
    }

    public Response withHeader(String name, String value) {
        headers.put(name, value);
        return this;
    }
}
