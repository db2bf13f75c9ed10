package logtally.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Drives a headless Chromium by its DevTools protocol, over pipes: no driver to install, and no port. */
final class Chromium extends Browser {

    /** Since the last {@link #open}: the URL of every request, and everything that reached the console. */
    final List<String> requests = new ArrayList<>();

    final List<String> console = new ArrayList<>();

    private final Process process;
    private final InputStream replies;
    private String session = "";
    private int lastId;
    private boolean loaded;

    Chromium(Path scratch, Path downloads) throws IOException {
        Path program = find("chromium", "chromium-browser");
        // The protocol is spoken on descriptors 3 and 4, which only a shell can set up.
        List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 3<&0 4>&1 </dev/null >&2", "sh"));
        command.addAll(List.of(program.toString(), "--headless", "--remote-debugging-pipe", "--disable-gpu"));
        command.addAll(
                List.of("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
        command.addAll(List.of("--disable-dev-shm-usage", "--user-data-dir=" + scratch.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            // As in a CI container. Chromium has no sandbox for root.
            command.add("--no-sandbox");
        }
        process = new ProcessBuilder(command)
                .redirectError(scratch.resolve("chromium.log").toFile())
                .start();
        replies = process.getInputStream();
        call("Browser.setDownloadBehavior", "{\"behavior\":\"allow\",\"downloadPath\":" + quoted(downloads) + "}");
        Object target = call("Target.createTarget", "{\"url\":\"about:blank\"}").get("targetId");
        Map<?, ?> attached = call("Target.attachToTarget", "{\"flatten\":true,\"targetId\":" + quoted(target) + "}");
        session = ",\"sessionId\":" + quoted(attached.get("sessionId"));
        for (String domain : List.of("Page", "Network", "Log", "Runtime")) {
            call(domain + ".enable", "{}");
        }
    }

    @Override
    void open(String url, int width, String scheme) throws IOException {
        call(
                "Emulation.setDeviceMetricsOverride",
                "{\"width\":" + width + ",\"height\":800,\"deviceScaleFactor\":1,\"mobile\":false}");
        call(
                "Emulation.setEmulatedMedia",
                "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":" + quoted(scheme) + "}]}");
        requests.clear();
        console.clear();
        loaded = false;
        call("Page.navigate", "{\"url\":" + quoted(url) + "}");
        while (!loaded) {
            receive();
        }
    }

    @Override
    Object evaluate(String expression) throws IOException {
        Map<?, ?> reply =
                call("Runtime.evaluate", "{\"returnByValue\":true,\"expression\":" + quoted(expression) + "}");
        if (reply.containsKey("exceptionDetails")) {
            throw new IOException(expression + " failed: " + reply);
        }
        return ((Map<?, ?>) reply.get("result")).get("value");
    }

    @Override
    void press(Key key) throws IOException {
        String which = key == Key.TAB
                ? "\"key\":\"Tab\",\"windowsVirtualKeyCode\":9"
                : "\"key\":\"Enter\",\"windowsVirtualKeyCode\":13,\"text\":\"\\r\"";
        call("Input.dispatchKeyEvent", "{\"type\":\"keyDown\"," + which + "}");
        call("Input.dispatchKeyEvent", "{\"type\":\"keyUp\"," + which + "}");
    }

    @Override
    void type(String text) throws IOException {
        call("Input.insertText", "{\"text\":" + quoted(text) + "}");
    }

    @Override
    void drag(long fromX, long toX, long y) throws IOException {
        for (String step : List.of("Pressed", "Moved", "Released")) {
            call(
                    "Input.dispatchMouseEvent",
                    "{\"type\":\"mouse" + step + "\",\"button\":\"left\",\"clickCount\":1,\"x\":"
                            + (step.equals("Pressed") ? fromX : toX) + ",\"y\":" + y + "}");
        }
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
        Map<?, ?> message = (Map<?, ?>) parse(text.toByteArray());
        note(String.valueOf(message.get("method")), (Map<?, ?>) message.get("params"));
        return message;
    }

    private void note(String event, Map<?, ?> about) {
        switch (event) {
            case "Page.loadEventFired" -> loaded = true;
            case "Network.requestWillBeSent" -> requests.add((String) ((Map<?, ?>) about.get("request")).get("url"));
            case "Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown" -> console.add("" + about);
            default -> {}
        }
    }

    /** Chromium ends when its pipe closes. */
    @Override
    public void close() throws IOException {
        end(process, process.getOutputStream());
    }
}
