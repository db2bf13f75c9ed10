package logtally.web.http;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import logtally.core.Failure;

/** Answers GET and HEAD, with bounds on the size, the time and the number of requests. */
public final class WebServer implements Closeable {
    private static final int MAX_URL_CHARACTERS = 8192;
    private static final int MAX_CONNECTIONS = 128;
    /** More requests than these wait for their turn, which bounds the memory that they take. */
    private static final int ANSWERED_AT_ONCE = 2;

    private static final int ANSWER_SECONDS = 30;
    private static final int CHUNKED = 0;

    /** The JDK's server has no other way to be told. */
    private static final Map<String, String> LIMITS = Map.of(
            "jdk.httpserver.maxConnections", Integer.toString(MAX_CONNECTIONS),
            "sun.net.httpserver.maxReqHeaderSize", Integer.toString(4 * MAX_URL_CHARACTERS),
            "sun.net.httpserver.maxReqTime", "10",
            "sun.net.httpserver.maxRspTime", "3600", // A view of large logs is sent for as long as it is worked out.
            "sun.net.httpserver.nodelay", "true");

    /** What is served. */
    public enum Content {
        /** Pages for a browser. A handler that takes too long is interrupted. */
        PAGES,
        /** Work is never interrupted, which would close the followed files. Beyond loopback, any {@code Host} is accepted. */
        METRICS
    }

    /** Called from several threads. */
    public interface Handler {
        Response answer(Request request) throws IOException;
    }

    private final ListenAddress address;
    private final Content content;
    private final Handler handler;
    private final HttpServer server;
    /** A thread for each connection, so that a slow sender holds up nobody else. */
    private final ExecutorService connections =
            new ThreadPoolExecutor(0, MAX_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());

    private final ExecutorService answers = Executors.newFixedThreadPool(ANSWERED_AT_ONCE);

    public WebServer(ListenAddress address, Content content, Handler handler) {
        this.address = address;
        this.content = content;
        this.handler = handler;
        LIMITS.forEach(System.getProperties()::putIfAbsent);
        try {
            server = HttpServer.create(address.socket, 0);
        } catch (IOException e) {
            throw Failure.io(
                    "cannot listen on " + address.host + ":" + address.socket.getPort()
                            + " (choose another with --listen)",
                    e);
        }
        server.createContext("/", this::exchange);
        server.setExecutor(connections);
        server.start();
    }

    /** With a closing slash. */
    public String url() {
        return "http://" + address.host + ":" + server.getAddress().getPort() + "/";
    }

    public boolean isLoopback() {
        return address.isLoopback();
    }

    public List<String> warnings() {
        return address.isLoopback()
                ? List.of()
                : List.of("there is no login: anyone who can reach " + url() + " can read the keys");
    }

    private void exchange(HttpExchange exchange) throws IOException {
        Response response = respond(exchange);
        try (Response.Sequel sequel = response.sequel) {
            response.headers.forEach(exchange.getResponseHeaders()::set);
            boolean hasBody = !exchange.getRequestMethod().equals("HEAD") && response.body.size() > 0;
            long length = sequel == null ? response.body.size() : CHUNKED;
            exchange.sendResponseHeaders(response.status, hasBody ? length : -1);
            if (hasBody) {
                response.body.writeTo(exchange.getResponseBody());
            }
            if (hasBody && sequel != null) {
                sequel.writeTo(exchange.getResponseBody());
            }
        } finally {
            exchange.close();
        }
    }

    private Response respond(HttpExchange exchange) {
        String host = exchange.getRequestHeaders().getFirst("Host");
        boolean anyHost = content == Content.METRICS && !address.isLoopback();
        if (!anyHost && (host == null || !address.answersTo(host))) {
            return Response.text(
                    Response.FORBIDDEN,
                    "This server does not answer to that host name. Use its address, or give the name in --listen.");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Response.text(Response.NOT_ALLOWED, "This server only reads.")
                    .withHeader("Allow", "GET, HEAD");
        }
        if (exchange.getRequestURI().toString().length() > MAX_URL_CHARACTERS) {
            return Response.text(Response.URL_TOO_LONG, "A URL may have " + MAX_URL_CHARACTERS + " characters.");
        }
        return inTime(new Request(exchange.getRequestURI(), exchange.getRequestHeaders()));
    }

    private Response inTime(Request request) {
        Future<Response> answer = answers.submit(() -> handler.answer(request));
        try {
            return answer.get(ANSWER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            return Response.text(
                    Response.FAILED, Failure.of(requireNonNull(e.getCause())).getMessage());
        } catch (TimeoutException | InterruptedException e) {
            answer.cancel(content == Content.PAGES);
            return Response.text(
                    Response.BUSY,
                    "No answer within " + ANSWER_SECONDS + " seconds. Try again, or use the command line.");
        }
    }

    @Override
    public void close() {
        server.stop(0);
        connections.shutdownNow();
        answers.shutdownNow();
    }
}
