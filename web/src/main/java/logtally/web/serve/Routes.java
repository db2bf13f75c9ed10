package logtally.report.serve;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.formats.write.OutputFormat;
import logtally.report.Snapshot;
import logtally.report.http.Request;
import logtally.report.http.Response;
import logtally.report.page.DateRange;
import logtally.report.page.History;
import logtally.report.page.Pages;
import logtally.report.page.ServedPage;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** What each path of the server gives. No path is handed to the file system unless it has the form of a result's. */
final class Routes {
    private static final String HTML = "text/html; charset=utf-8";
    private static final String NOT_FRAMED = "; frame-ancestors 'none'";

    /** For a page that an earlier run wrote, whose style sheet may be another. */
    private static final String STORED_PAGE_POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:" + NOT_FRAMED;

    private static final Pattern RESULT_FILE = Pattern.compile("/([^/]+)/(\\d{4}-\\d\\d-\\d\\d\\.(csv|jsonl?))");
    private static final int WRONG_USAGE = 2;

    private final Snapshot snapshot;
    private final History history;
    private final Request request;
    private final Pages pages;
    private final Views views;

    Routes(Snapshot snapshot, Request request, Clock clock) {
        this.snapshot = snapshot;
        this.request = request;
        history = snapshot.history;
        pages = new Pages(history, /* live= */ true);
        views = new Views(snapshot, new Parameters(request, history), clock);
    }

    Response answer() throws IOException {
        switch (request.path) {
            case "/":
            case "/" + Pages.INDEX_FILE:
                return html(pages::writeIndex);
            case "/span":
                return html(out -> pages.write(views.span(), out));
            case "/search":
                return page(views.search());
            case "/list":
                return page(views.listPage());
            case "/list.csv":
                return views.list().download(OutputFormat.CSV);
            case "/list.json":
                return views.list().download(OutputFormat.JSONL);
            case "/key":
                return page(views.keyPage());
            case "/key.csv":
                return views.key().download(OutputFormat.CSV);
            case "/key.json":
                return views.key().download(OutputFormat.JSONL);
            default:
                Response found = request.path.endsWith(".html") ? calendarPage() : resultFile();
                return found != null
                        ? found
                        : page(ServedPage.refusal(history, "Not found", "There is no such page."))
                                .withStatus(Response.NOT_FOUND);
        }
    }

    Response refuse(Failure failure) throws IOException {
        return page(ServedPage.refusal(history, "No answer", String.valueOf(failure.getMessage())))
                .withStatus(failure.exitStatus() == WRONG_USAGE ? Response.BAD_REQUEST : Response.FAILED);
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
        Response stored = snapshot.areDropped(range.daysIn(history)) ? file(List.of(range.file()), HTML) : null;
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

    private @Nullable Response file(List<String> names, String type) throws IOException {
        try (InputStream in = snapshot.open(names)) {
            return in == null ? null : Response.of(type, in::transferTo);
        }
    }

    private Response page(ServedPage page) throws IOException {
        return html(out -> Pages.write(page, out));
    }

    private Response html(IOConsumer<OutputStream> content) throws IOException {
        return Response.of(HTML, content).withHeader(Response.POLICY, pages.policy() + NOT_FRAMED);
    }
}
