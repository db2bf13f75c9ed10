package logtally.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Drives a headless Chromium by its DevTools protocol, over pipes: no driver to install, and no port. */
final class Chromium implements AutoCloseable {
    private static final JsonFactory JSON = new JsonFactory();

    /** Since the last {@link #open}: the URL of every request, and everything that reached the console. */
    final List<String> requests = new ArrayList<>();

    final List<String> console = new ArrayList<>();

    private final Process process;
    private final InputStream replies;
    private String session = "";
    private int lastId;
    private boolean loaded;

    Chromium(Path program, Path scratch) throws IOException {
        // The protocol is spoken on descriptors 3 and 4, which only a shell can set up.
        List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 3<&0 4>&1 </dev/null >&2", "sh"));
        command.addAll(List.of(program.toString(), "--headless", "--remote-debugging-pipe", "--disable-gpu"));
        command.addAll(List.of("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"));
        command.addAll(List.of("--disable-dev-shm-usage", "--user-data-dir=" + scratch.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            // As in a CI container. Chromium has no sandbox for root.
            command.add("--no-sandbox");
        }
        process = new ProcessBuilder(command)
                .redirectError(scratch.resolve("chromium.log").toFile())
                .start();
        replies = process.getInputStream();
        Object target = call("Target.createTarget", "{\"url\":\"about:blank\"}").get("targetId");
        Map<?, ?> attached = call("Target.attachToTarget", "{\"flatten\":true,\"targetId\":" + quoted(target) + "}");
        session = ",\"sessionId\":" + quoted(attached.get("sessionId"));
        for (String domain : List.of("Page", "Network", "Log", "Runtime")) {
            call(domain + ".enable", "{}");
        }
    }

    static Optional<Path> find() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(bin -> Stream.of(Path.of(bin, "chromium"), Path.of(bin, "chromium-browser")))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Loads a file in a window of this width, in the {@code light} or {@code dark} scheme. */
    void open(Path page, int width, String scheme) throws IOException {
        call(
                "Emulation.setDeviceMetricsOverride",
                "{\"width\":" + width + ",\"height\":800,\"deviceScaleFactor\":1,\"mobile\":false}");
        call(
                "Emulation.setEmulatedMedia",
                "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":" + quoted(scheme) + "}]}");
        requests.clear();
        console.clear();
        loaded = false;
        call("Page.navigate", "{\"url\":" + quoted(page.toUri()) + "}");
        while (!loaded) {
            receive();
        }
    }

    /** The value of a JavaScript expression: lists, maps, and all else as text. */
    Object evaluate(String expression) throws IOException {
        Map<?, ?> reply =
                call("Runtime.evaluate", "{\"returnByValue\":true,\"expression\":" + quoted(expression) + "}");
        if (reply.containsKey("exceptionDetails")) {
            throw new IOException(expression + " failed: " + reply);
        }
        return ((Map<?, ?>) reply.get("result")).get("value");
    }

    private Map<?, ?> call(String method, String parameters) throws IOException {
        String id = Integer.toString(++lastId);
        String message =
                "{\"id\":" + id + ",\"method\":" + quoted(method) + ",\"params\":" + parameters + session + "}";
        process.getOutputStream().write((message + "\0").getBytes(UTF_8));
        process.getOutputStream().flush();
        while (true) {
            Map<?, ?> reply = receive();
            if (id.equals(reply.get("id"))) {
                if (reply.containsKey("error")) {
                    throw new IOException(method + " failed: " + reply);
                }
                return (Map<?, ?>) reply.get("result");
            }
        }
    }

    private Map<?, ?> receive() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int next = replies.read(); next != 0; next = replies.read()) {
            if (next < 0) {
                throw new EOFException("Chromium ended; see chromium.log");
            }
            text.write(next);
        }
        try (JsonParser parser = JSON.createParser(text.toByteArray())) {
            parser.nextToken();
            Map<?, ?> message = (Map<?, ?>) value(parser);
            note(String.valueOf(message.get("method")), (Map<?, ?>) message.get("params"));
            return message;
        }
    }

    private void note(String event, Map<?, ?> about) {
        switch (event) {
            case "Page.loadEventFired" -> loaded = true;
            case "Network.requestWillBeSent" -> requests.add((String) ((Map<?, ?>) about.get("request")).get("url"));
            case "Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown" -> console.add("" + about);
            default -> {}
        }
    }

    private static Object value(JsonParser parser) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                object.put(name, value(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            List<Object> array = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(value(parser));
            }
            return array;
        }
        return parser.getText();
    }

    private static String quoted(Object text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text.toString())) + '"';
    }

    /** Chromium ends when its pipe closes. Its helpers are waited for too, since they write to the profile. */
    @Override
    public void close() throws IOException {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        process.getOutputStream().close();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join();
        all.forEach(ProcessHandle::destroyForcibly);
    }
}
