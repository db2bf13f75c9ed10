package logtally.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.Locale;

/** A link to another file of the reports. Never made from a key. */
final class Link {
    final String href;
    final String text;

    private Link(String href, String text) {
        this.href = href;
        this.text = text;
    }

    static Link toPage(LocalDate day, String text) {
        return new Link(Pages.fileOf(day), text);
    }

    static Link toResult(ShownReport report, LocalDate day) {
        String directory = URLEncoder.encode(report.name, UTF_8).replace("+", "%20");
        return new Link(directory + "/" + day + "." + report.extension, report.extension.toUpperCase(Locale.ROOT));
    }
}
