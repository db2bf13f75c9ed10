package logtally.formats.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import logtally.core.input.Source;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebInputsTest {
    private static final byte[] LOG = "a line of a log\n".repeat(1000).getBytes(UTF_8);
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final WebOptions options = new WebOptions();
    private final List<HttpServer> servers = new ArrayList<>();
    private final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void beImpatient() {
        options.backOffMillis = 1;
        options.environment = Map.of();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
        threads.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource({
        "{8..10},8 9 10",
        "{08..10},08 09 10",
        "{3..1},3 2 1",
        "{00..11..5},00 05 10",
        "{a..b}{1..2}x,a1x a2x b1x b2x",
        "{1..},{1..}"
    })
    void expandsRangesAsAShellDoes(String pattern, String members) {
        assertThat(UrlRanges.expand(pattern)).containsExactly(members.split(" ", -1));
    }

    @Test
    void refusesAHugeRangeBeforeMakingIt() {
        assertThatThrownBy(() ->
                        new WebInputs(options).add("http://127.0.0.1/{1..999999999999}{1..999999999999}?k=secret"))
                .hasMessageContaining("more than 1000000 URLs")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://u:sec/ret@127.0.0.1/a",
                "http://u:sec?ret@127.0.0.1/a",
                "http://127.0.0.1:x/a?sec",
                "http:///a?sec"
            })
    void anInvalidUrlIsRefusedWithoutItsSecrets(String url) {
        assertThatThrownBy(() -> new WebInputs(options).add(url))
                .hasMessageContaining("not a valid URL")
                .hasMessageNotContaining("sec");
    }

    @Test
    void sendsThePasswordAndTheQueryAndShowsNeither() throws IOException {
        String server = serve(WebInputsTest::sendLog);
        String url = server.replace("//", "//ann:p%40ss@") + "/a b.log?sig=a%2Bb|c";
        Source source = new WebInputs(options).add(url).get(0);
        assertThat(source.name).isEqualTo(server + "/a b.log");
        assertThat(source.location.toString()).doesNotContain("ann", "sig");
        assertThat(fetch(url)).isEqualTo(LOG);
        assertThat(requests.get(0).getRequestURI().toString()).isEqualTo("/a%20b.log?sig=a%2Bb%7Cc");
        assertThat(header(0, "Authorization")).isEqualTo("Basic YW5uOnBAc3M=");
    }

    @Test
    void aHeaderFollowsARedirectOnlyOnItsOwnServer() throws IOException {
        options.addHeader("X-Token: secret");
        String other = serve(WebInputsTest::sendLog);
        String first = serve(redirect("/second"), redirect(other + "/third"));
        assertThat(fetch(first.replace("//", "//u:p@") + "/first")).isEqualTo(LOG);
        assertThat(header(1, "X-Token")).isEqualTo("secret");
        assertThat(header(2, "X-Token")).isNull();
        assertThat(header(2, "Authorization")).isNull();
    }

    @Test
    void retriesWhatMayPassAndThenGivesUp() throws IOException {
        assertThat(fetch(serve(status(429), status(503), HttpExchange::close, WebInputsTest::sendLog)))
                .isEqualTo(LOG);
        assertThatThrownBy(() -> fetch(serve(status(502))))
                .hasMessage("the server answered 502, at the last of 7 tries");
        requests.clear();
        assertThatThrownBy(() -> fetch(serve(status(403)))).hasMessageContaining("403");
        assertThat(requests).hasSize(1);
    }

    @Test
    void aLongRetryAfterFailsAtOnce() {
        assertThatThrownBy(() -> fetch(serve(with("Retry-After", "3600", status(429)))))
                .hasMessageEndingWith("asks to wait 3600 seconds");
    }

    @Test
    void retriesABodyThatStalls() throws IOException {
        options.timeoutMillis = 200;
        assertThat(fetch(serve(WebInputsTest::sendHalf, WebInputsTest::sendLog)))
                .isEqualTo(LOG);
    }

    @Test
    void goesOnFromWhereATransferBroke() throws IOException {
        HttpHandler rest = exchange -> {
            int from = Integer.parseInt(header(1, "Range").replaceAll("\\D", ""));
            exchange.getResponseHeaders()
                    .add("Content-Range", "bytes " + from + "-" + (LOG.length - 1) + "/" + LOG.length);
            send(exchange, 206, Arrays.copyOfRange(LOG, from, LOG.length));
        };
        assertThat(fetch(serve(with("ETag", "\"1\"", WebInputsTest::breakOff), with("ETag", "\"1\"", rest))))
                .isEqualTo(LOG);
        assertThat(header(1, "Range")).isEqualTo("bytes=" + LOG.length / 2 + "-");
    }

    @Test
    void aServerWithoutRangesGivesEachByteOnce() throws IOException {
        HttpHandler broken = with("ETag", "\"1\"", WebInputsTest::breakOff);
        assertThat(fetch(serve(broken, broken, with("ETag", "\"1\"", WebInputsTest::sendLog))))
                .isEqualTo(LOG);
    }

    @Test
    void aFileThatChangedMeanwhileFails() {
        byte[] altered = LOG.clone();
        altered[3]++;
        for (HttpHandler second : List.<HttpHandler>of(
                exchange -> send(exchange, 200, altered),
                exchange -> send(exchange, 200, Arrays.copyOf(LOG, LOG.length + 1)),
                with("ETag", "\"2\"", WebInputsTest::sendLog),
                status(404))) {
            assertThatThrownBy(() -> fetch(serve(WebInputsTest::breakOff, second)))
                    .hasMessageStartingWith("it changed");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.log  | text/html                | ~<!DOCTYPE html>~                                   | true
            a.log  | Text/HTML; charset=utf-8 | ~<!-- sign in -->~<div>Sign in</div>                | true
            a.log  | application/xhtml+xml    | <?xml version="1.0"?>~<html xmlns="x">              | true
            a.log  | text/html                | Your session has ended.~Please <a>sign in</a>~      | true
            a.log  | text/plain               | <!-- a~b --><!doctype html>~                        | true
            a.xml  | application/xml          | <?xml version="1.0"?>~<ListBucketResult xmlns="x">  | true
            logs/  | text/xml                 | <Listing>~                                          | true
            a.xml  | application/xml          | <Event>1</Event>~                                   | false
            a.html | text/html                | <!DOCTYPE html>~                                    | false
            a.log  | text/html                | <34>Oct 11 22:14:15 host su: failed~                | false
            a.log  | text/html                | 192.0.2.1 GET /?q=<html><script>x</script> 404~     | false
            a.log  | text/plain               | <ann> hello~                                        | false
            """)
    void aPageOrAListingIsNoLog(String name, String type, String text, boolean isRefused) throws IOException {
        byte[] body = text.replace('~', '\n').getBytes(UTF_8);
        String url = serve(with("Content-Type", type, exchange -> send(exchange, 200, body))) + "/" + name;

        if (isRefused) {
            assertThatThrownBy(() -> fetch(url)).hasMessageContaining("a web page");
        } else {
            assertThat(fetch(url)).isEqualTo(body);
        }
    }

    @Test
    void aBodyWithNoLengthThatEndsInMidLineIsBroken() throws IOException {
        String open = "HTTP/1.0 200 OK\r\n\r\n";

        assertThat(fetchRaw(open + "a\nb", open + "a\nbc\n")).isEqualTo("a\nbc\n");
        assertThatThrownBy(() -> fetchRaw(open + "a\nb")).hasMessageContaining("broke off in the middle of a line");
        assertThatThrownBy(() -> fetchRaw(open + "a", "HTTP/1.0 200 OK\r\nContent-Length: 4\r\n\r\na\n"))
                .hasMessageContaining("the transfer broke off");
        assertThat(fetchRaw("HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{}"))
                .isEqualTo("{}");
        assertThat(fetchRaw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n"))
                .isEqualTo("a");
        assertThatThrownBy(() -> fetchRaw("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Sign in</p>"))
                .hasMessageContaining("a web page");
        assertThat(fetchRaw("HTTP/1.0 204 No Content\r\n\r\n")).isEmpty();
    }

    /** From a server that gives the replies in turn, and then the last again, and hangs up after each. */
    private String fetchRaw(String... replies) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 0, LOOPBACK.getAddress())) {
            var unused = threads.submit(() -> {
                for (int turn = 0; ; turn++) {
                    try (Socket client = server.accept()) {
                        BufferedReader request =
                                new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                        assertThat(request.lines().takeWhile(line -> !line.isEmpty()))
                                .isNotEmpty();
                        client.getOutputStream().write(replies[Math.min(turn, replies.length - 1)].getBytes(UTF_8));
                    }
                }
            });
            return new String(fetch("http://127.0.0.1:" + server.getLocalPort() + "/a.log"), UTF_8);
        }
    }

    @Test
    void goesThroughTheProxyUnlessTheHostIsExempt() throws IOException {
        String direct = serve(status(403));
        options.environment = Map.of("HTTP_PROXY", serve(WebInputsTest::sendLog), "no_proxy", "example.com");
        assertThat(fetch(direct + "/a.log")).isEqualTo(LOG);
        assertThat(requests.get(0).getRequestURI().toString()).isEqualTo(direct + "/a.log");
    }

    @ParameterizedTest
    @CsvSource({
        "*,true",
        "example.com,true",
        ".example.com,true",
        "ample.com,false",
        "logs.example.com:80,true",
        "logs.example.com:81,false",
        "'a, *.EXAMPLE.com',true",
        "'',false"
    })
    void noProxyNamesDomains(String list, boolean exempt) {
        Proxies proxies = new Proxies(Map.of("all_proxy", "127.0.0.1:1", "NO_PROXY", list));
        assertThat(proxies.of(Url.parse("http://logs.example.com/a")) == null).isEqualTo(exempt);
    }

    @Test
    void noProxyNamesNetworks() {
        Proxies proxies = new Proxies(Map.of("all_proxy", "127.0.0.1:1", "no_proxy", "192.0.2.0/25"));
        assertThat(proxies.of(Url.parse("http://192.0.2.127/a"))).isNull();
        assertThat(proxies.of(Url.parse("http://192.0.2.128/a"))).isNotNull();
    }

    @Test
    void checksCertificatesAlsoThroughAProxy(@TempDir Path directory) throws Exception {
        SSLContext tls = selfSigned(directory);
        HttpsServer server = HttpsServer.create(LOOPBACK, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        String url = "https://" + start(server, WebInputsTest::sendLog) + "/a.log";
        assertThatThrownBy(() -> fetch(url)).hasMessageStartingWith("its certificate is not trusted");
        SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
        HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
        try (ServerSocket proxy = new ServerSocket(0, 0, LOOPBACK.getAddress())) {
            assertThat(fetch(url)).isEqualTo(LOG);
            assertThatThrownBy(() -> fetch(url.replace("127.0.0.1", "localhost")))
                    .hasMessageContaining("certificate");
            threads.execute(() -> tunnel(proxy, server.getAddress()));
            options.environment = Map.of("https_proxy", "http://u:wrong@127.0.0.1:" + proxy.getLocalPort());
            assertThatThrownBy(() -> fetch(url)).hasMessageContaining("407").hasMessageNotContaining("wrong");
            options.environment = Map.of("https_proxy", "http://u:p@127.0.0.1:" + proxy.getLocalPort());
            assertThat(fetch(url)).isEqualTo(LOG);
        } finally {
            HttpsURLConnection.setDefaultSSLSocketFactory(usual);
        }
    }

    private static SSLContext selfSigned(Path directory) throws Exception {
        Path store = directory.resolve("keys.p12");
        List<String> keytool = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", store.toString()));
        keytool.addAll(
                List.of("-genkeypair -keyalg EC -storepass secret -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, "secret".toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return tls;
    }

    /** A proxy for the user u with the password p. */
    private void tunnel(ServerSocket proxy, InetSocketAddress target) {
        while (!proxy.isClosed()) {
            try (Socket client = proxy.accept();
                    Socket server = new Socket()) {
                boolean known = false;
                BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                for (String line = lines.readLine(); line != null && !line.isEmpty(); line = lines.readLine()) {
                    known |= line.endsWith("Basic dTpw");
                }
                String reply =
                        known ? "200 OK" : "407 No\r\nProxy-Authenticate: Basic realm=\"r\"\r\nConnection: close";
                client.getOutputStream().write(("HTTP/1.1 " + reply + "\r\n\r\n").getBytes(UTF_8));
                if (known) {
                    server.connect(target);
                    var unused = threads.submit(() -> client.getInputStream().transferTo(server.getOutputStream()));
                    server.getInputStream().transferTo(client.getOutputStream());
                }
            } catch (IOException hungUp) {
                // The client shows what came of it.
            }
        }
    }

    private byte[] fetch(String url) throws IOException {
        WebInputs web = new WebInputs(options);
        try (InputStream body = web.open(web.add(url).get(0), start -> true)) {
            return body.readAllBytes();
        }
    }

    private String header(int request, String name) {
        return requests.get(request).getRequestHeaders().getFirst(name);
    }

    /** Gives the replies in turn, and then the last again. */
    private String serve(HttpHandler... replies) throws IOException {
        return "http://" + start(HttpServer.create(LOOPBACK, 0), replies);
    }

    private String start(HttpServer server, HttpHandler... replies) {
        AtomicInteger turn = new AtomicInteger();
        server.createContext("/", exchange -> {
            requests.add(exchange);
            replies[Math.min(turn.getAndIncrement(), replies.length - 1)].handle(exchange);
        });
        server.setExecutor(threads);
        server.start();
        servers.add(server);
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private static HttpHandler with(String header, String value, HttpHandler reply) {
        return exchange -> {
            exchange.getResponseHeaders().add(header, value);
            reply.handle(exchange);
        };
    }

    private static HttpHandler redirect(String location) {
        return with("Location", location, status(302));
    }

    private static HttpHandler status(int status) {
        return exchange -> send(exchange, status, "sorry".getBytes(UTF_8));
    }

    private static void sendLog(HttpExchange exchange) throws IOException {
        send(exchange, 200, LOG);
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static void sendHalf(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, LOG.length);
        exchange.getResponseBody().write(LOG, 0, LOG.length / 2);
        exchange.getResponseBody().flush();
    }

    private static void breakOff(HttpExchange exchange) throws IOException {
        sendHalf(exchange);
        throw new IOException("the server drops the connection");
    }
}
