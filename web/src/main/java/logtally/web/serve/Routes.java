package logtally.web.serve;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.formats.storage.Storage;
import logtally.formats.write.OutputFormat;
import logtally.nightly.query.History;
import logtally.web.http.Request;
import logtally.web.http.Response;
import logtally.web.page.DateRange;
import logtally.web.page.Pages;
import logtally.web.page.ServedPage;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** What each path of the server gives, for one request. A new view is a class like {@link KeyView}, and a case in {@link #answer}. No path is handed to the file system unless it has the form of a result's. */
final class Routes {
    private static final String HTML = "text/html; charset=utf-8";
    private static final String NOT_FRAMED = "; frame-ancestors 'none'";

    /** For a page that an earlier run wrote, whose style sheet may be another. */
    private static final String STORED_PAGE_POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:" + NOT_FRAMED;

    private static final Pattern RESULT_FILE = Pattern.compile("/([^/]+)/(\\d{4}-\\d\\d-\\d\\d\\.(csv|jsonl?))");

    private final History history;
    private final Request request;
    private final Parameters asked;
    private final Pages pages;
    private final Clock clock;

    Routes(History history, Request request, Clock clock) {
        this.history = history;
        this.request = request;
        this.clock = clock;
        asked = new Parameters(request, history);
        pages = new Pages(history, /* live= */ true);
    }

    Response answer() throws IOException {
        switch (request.path) {
            case "/":
            case "/" + Pages.INDEX_FILE:
                return html(pages::writeIndex);
            case "/span":
                return html(out -> pages.write(asked.span(clock), out));
            case "/search":
                return page(SearchView.page(history, asked));
            case "/list":
                return page(new ListView(history, asked).page());
            case "/list.csv":
                return new ListView(history, asked).download(OutputFormat.CSV);
            case "/list.json":
                return new ListView(history, asked).download(OutputFormat.JSONL);
            case "/key":
                return page(new KeyView(history, asked).page());
            case "/key.csv":
                return new KeyView(history, asked).download(OutputFormat.CSV);
            case "/key.json":
                return new KeyView(history, asked).download(OutputFormat.JSONL);
            default:
                Response found = request.path.endsWith(".html") ? calendarPage() : resultFile();
                return found != null
                        ? found
                        : page(ServedPage.refusal(history, "Not found", "There is no such page.", null))
                                .withStatus(Response.NOT_FOUND);
        }
    }

    Response refuse(Failure failure) throws IOException {
        boolean hasForm = request.path.equals("/span")
                || (request.path.equals("/list") && !asked.text("report").isEmpty());
        return page(ServedPage.refusal(history, "No answer", failure.getMessage(), hasForm ? asked.form() : null))
                .withStatus(failure.isUsage() ? Response.BAD_REQUEST : Response.FAILED);
    }

    private @Nullable Response calendarPage() throws IOException {
        for (LocalDate day : history.days()) {
            for (DateRange.Kind kind : DateRange.CALENDAR) {
                if (request.path.equals("/" + kind.of(day).file())) {
                    return calendarPage(kind.of(day));
                }
            }
        }
        return null;
    }

    private Response calendarPage(DateRange range) throws IOException {
        Response stored = history.areDropped(range.daysIn(history)) ? file(List.of(range.file()), HTML) : null;
        return stored != null
                ? stored.withHeader(Response.POLICY, STORED_PAGE_POLICY)
                : html(out -> pages.write(range, out));
    }

    private @Nullable Response resultFile() throws IOException {
        Matcher parts = RESULT_FILE.matcher(request.path);
        if (!parts.matches()) {
            return null;
        }
        String directory = parts.group(1);
        boolean isKnown = directory.equals("_days")
                || history.reports().stream().anyMatch(report -> report.name.equals(directory));
        return isKnown ? file(List.of(directory, parts.group(2)), "text/plain; charset=utf-8") : null;
    }

    /** A file of the output, given the names on its path; null if there is none, or if a link leads elsewhere. */
    private @Nullable Response file(List<String> names, String type) throws IOException {
        Storage storage = history.config.platform.storage;
        URI output = history.config.output;
        URI file = output;
        for (String name : names) {
            file = storage.child(file, name);
        }
        if (storage.stat(file) == null
                || ("file".equals(file.getScheme())
                        && !Path.of(file)
                                .toRealPath()
                                .equals(Path.of(output).toRealPath().resolve(String.join("/", names))))) {
            return null;
        }
        try (InputStream in = storage.open(file, 0)) {
            return Response.of(type, in::transferTo);
        }
    }

    private Response page(ServedPage page) throws IOException {
        return html(out -> Pages.write(page, out));
    }

    private Response html(IOConsumer<OutputStream> content) throws IOException {
        return html(content, pages.policy());
    }

    static Response html(IOConsumer<OutputStream> content, String policy) throws IOException {
        return Response.of(HTML, content).withHeader(Response.POLICY, policy + NOT_FRAMED);
    }
}
