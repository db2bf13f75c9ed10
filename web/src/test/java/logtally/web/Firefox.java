package logtally.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Drives a headless Firefox by Marionette, which it has built in, on loopback. */
final class Firefox extends Browser {
    /** Its own requests go to a proxy that is not there, so that it reaches nothing but the test's server. */
    private static final String PREFERENCES = """
        user_pref("marionette.port", 0);
        user_pref("network.proxy.type", 1);
        user_pref("network.proxy.socks", "file:///nonexistent");
        user_pref("network.proxy.socks_port", 1);
        user_pref("network.proxy.failover_direct", false);
        user_pref("network.proxy.allow_bypass", false);
        user_pref("network.dns.disabled", true);
        user_pref("browser.download.folderList", 2);
        user_pref("browser.download.alwaysOpenPanel", false);
        """;

    private final Process process;
    private final Socket socket;
    private final InputStream replies;
    private int lastId;

    Firefox(Path scratch, Path downloads) throws IOException, InterruptedException {
        Path program = find("firefox-esr", "firefox");
        Path profile = Files.createDirectories(scratch.resolve("firefox"));
        Files.writeString(
                profile.resolve("user.js"),
                PREFERENCES + "user_pref('browser.download.dir', " + quoted(downloads) + ");\n");
        ProcessBuilder command = new ProcessBuilder(
                program.toString(), "--headless", "--marionette", "--no-remote", "--profile", profile.toString());
        command.environment().putAll(Map.of("HOME", scratch.toString(), "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "1"));
        process = command.redirectErrorStream(true)
                .redirectOutput(scratch.resolve("firefox.log").toFile())
                .start();
        Path port = profile.resolve("MarionetteActivePort");
        while (process.isAlive() && !(Files.exists(port) && Files.size(port) > 0)) {
            Thread.sleep(50);
        }
        socket = new Socket(
                InetAddress.getLoopbackAddress(),
                Integer.parseInt(Files.readString(port).strip()));
        replies = new BufferedInputStream(socket.getInputStream());
        receive();
        call("WebDriver:NewSession", "{}");
    }

    /** A window cannot be made as narrow as a phone, but the page's frame in it can. */
    @Override
    void open(String url, int width, String scheme) throws IOException {
        call("Marionette:SetContext", "{\"value\":\"chrome\"}");
        evaluate("gBrowser.selectedBrowser.style.maxWidth = '" + width + "px'");
        evaluate("Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', "
                + (scheme.equals("dark") ? 0 : 1) + ")");
        call("Marionette:SetContext", "{\"value\":\"content\"}");
        call("WebDriver:Navigate", "{\"url\":" + quoted(url) + "}");
    }

    @Override
    Object evaluate(String expression) throws IOException {
        return ((Map<?, ?>) call(
                        "WebDriver:ExecuteScript", "{\"args\":[],\"script\":" + quoted("return " + expression) + "}"))
                .get("value");
    }

    /** WebDriver spells such keys with private characters. */
    @Override
    void press(Key key) throws IOException {
        type(key == Key.TAB ? "\uE004" : "\uE006");
    }

    @Override
    void type(String text) throws IOException {
        StringJoiner actions = new StringJoiner(",");
        for (String key : text.chars().mapToObj(Character::toString).toList()) {
            actions.add("{\"type\":\"keyDown\",\"value\":" + quoted(key) + "}")
                    .add("{\"type\":\"keyUp\",\"value\":" + quoted(key) + "}");
        }
        call(
                "WebDriver:PerformActions",
                "{\"actions\":[{\"type\":\"key\",\"id\":\"keys\",\"actions\":[" + actions + "]}]}");
    }

    @Override
    void drag(long fromX, long toX, long y) throws IOException {
        String move = "{\"type\":\"pointerMove\",\"y\":" + y + ",\"x\":";
        call(
                "WebDriver:PerformActions",
                "{\"actions\":[{\"type\":\"pointer\",\"id\":\"mouse\",\"actions\":[" + move + fromX
                        + "},{\"type\":\"pointerDown\",\"button\":0}," + move + toX
                        + "},{\"type\":\"pointerUp\",\"button\":0}]}]}");
    }

    private Object call(String command, String parameters) throws IOException {
        String message = "[0," + ++lastId + "," + quoted(command) + "," + parameters + "]";
        socket.getOutputStream().write((message.getBytes(UTF_8).length + ":" + message).getBytes(UTF_8));
        List<?> reply = (List<?>) receive();
        if (reply.get(2) instanceof Map) {
            throw new IOException(message + " failed: " + reply);
        }
        return reply.get(3);
    }

    private Object receive() throws IOException {
        int length = 0;
        for (int digit = replies.read(); digit != ':'; digit = replies.read()) {
            if (digit < 0) {
                throw new EOFException("Firefox ended; see firefox.log");
            }
            length = 10 * length + digit - '0';
        }
        return parse(replies.readNBytes(length));
    }

    @Override
    public void close() throws IOException {
        try (socket) {
            end(process, () -> call("Marionette:Quit", "{}"));
        }
    }
}
