package logtally.web;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import logtally.nightly.PageWriter;
import logtally.nightly.Site;
import logtally.nightly.config.Config;
import logtally.web.http.ListenAddress;
import logtally.web.http.WebServer;
import logtally.web.page.StoredPages;
import logtally.web.serve.ReportServer;

/** A site whose runs write pages. */
final class WebSite extends Site {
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

    /** Serves its tallies on a free port of loopback. */
    WebServer serve() {
        return new WebServer(
                new ListenAddress("0"),
                WebServer.Content.PAGES,
                new ReportServer(this::config, "nightly.toml", Clock.fixed(now, ZoneOffset.UTC)));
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
