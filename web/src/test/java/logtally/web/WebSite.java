package logtally.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import logtally.nightly.PageWriter;
import logtally.nightly.Site;
import logtally.nightly.config.Config;
import logtally.web.http.ListenAddress;
import logtally.web.http.WebServer;
import logtally.web.page.ExploreUrl;
import logtally.web.page.StoredPages;
import logtally.web.serve.Explorer;
import logtally.web.serve.ReportServer;

/** A site whose runs write pages. */
final class WebSite extends Site {
    /** The address with the token of the server that was started last. */
    String entrance = "";

    WebSite(Path root, String config) throws IOException {
        super(root, config);
    }

    /** One night in a process of its own, for tests that kill it. It may be told to stall when it opens a log. */
    public static void main(String[] arguments) throws IOException {
        Site site = new WebSite(Path.of(arguments[0]), PAGES);
        site.watch((method, with) -> {
            if (arguments[1].equals("stall")
                    && method.equals("open")
                    && with[0].toString().endsWith(".log")) {
                Files.writeString(site.root.resolve("stalled"), "");
                System.in.readAllBytes();
            }
        });
        site.run();
    }

    @Override
    protected PageWriter pages(Config config) {
        return new StoredPages(config, storage);
    }

    /** Serves its tallies and its logs on a free port of loopback. */
    WebServer serve() {
        Clock clock = Clock.fixed(now, ZoneOffset.UTC);
        return serve(new Explorer(new ReportServer(this::config, root + "/nightly.toml", clock), List.of(), clock));
    }

    WebServer serve(Explorer explorer) {
        WebServer server = new WebServer(new ListenAddress("0"), WebServer.Content.PAGES, explorer);
        entrance = server.url() + explorer.entrance(ExploreUrl.EVERYTHING);
        return server;
    }

    /** What a command on a page prints, once a real shell has cut it into words. Its input is taken to be the logs. */
    String answerTo(String command) throws IOException {
        Process shell = new ProcessBuilder("sh").directory(root.toFile()).start();
        try (OutputStream script = shell.getOutputStream()) {
            script.write(("logtally() { printf '%s\\0' \"$@\"; }; " + command).getBytes(UTF_8));
        }
        String[] words = new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0");
        assertThat(Path.of(words[words.length - 1])).isEqualTo(log(""));
        return ask(Arrays.copyOf(words, words.length - 1));
    }

    /** The words of one of its pages, without markup. */
    String text(String page) throws IOException {
        return words(Files.readString(root.resolve("reports").resolve(page)));
    }

    static String words(String html) {
        String text = html.replaceAll("(?s)<(style|script)>.*?</\\1>", "")
                .replaceAll("<[^>]*>", " ")
                .replaceAll("\\s+", " ");
        return text.replace("&gt;", ">")
                .replace("&lt;", "<")
                .replace("&#x3D;", "=")
                .replace("&#39;", "'")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }
}
