package logtally.web.serve;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.job.Progress;
import logtally.job.options.OptionValue;
import logtally.web.http.AccessToken;
import logtally.web.http.Request;
import logtally.web.http.Response;
import logtally.web.http.WebServer;
import logtally.web.page.ExplorePage;
import logtally.web.page.ExploreUrl;
import logtally.web.page.ExploreUrl.Part;
import logtally.web.page.Pages;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Serves the view of the logs themselves, to those who have the token. With a config, all other paths are its reports'. */
public final class Explorer implements WebServer.Handler {
    private static final int VIEWS_AT_ONCE = 2;
    private static final int MAX_WAITING = 6;

    private final AccessToken token = new AccessToken();
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            VIEWS_AT_ONCE, VIEWS_AT_ONCE, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING));
    private final @Nullable ReportServer reports;

    /** By the name of a report, which may be empty. */
    private final Function<String, ExploredLogs> logs;

    private final Clock clock;

    public Explorer(ExploredLogs logs, Clock clock) {
        this.logs = report -> logs;
        this.clock = clock;
        reports = null;
    }

    /** {@code running} are the options of the command line. */
    public Explorer(ReportServer reports, List<OptionValue> running, Clock clock) {
        this.reports = reports;
        this.clock = clock;
        logs = report -> ExploredLogs.of(reports.newest(), running, report);
    }

    /** The relative address that lets a browser in, and leads on to this view. */
    public String entrance(ExploreUrl view) {
        String address = view.toString();
        return address + (address.contains("?") ? "&" : "?") + AccessToken.PARAMETER + "=" + token.text;
    }

    @Override
    public Response answer(Request request) throws IOException {
        if (request.path.equals("/" + ExploreUrl.PATH)) {
            return explore(request);
        }
        if (reports != null) {
            return reports.answer(request);
        }
        return request.path.equals("/") || request.path.equals("/" + Pages.INDEX_FILE)
                ? Response.redirect(ExploreUrl.PATH)
                : Response.text(Response.NOT_FOUND, "There is no such page.");
    }

    private Response explore(Request request) throws IOException {
        ExploreUrl url = ExploreUrl.EVERYTHING;
        Set<String> unknown = new LinkedHashSet<>(request.names());
        unknown.remove(AccessToken.PARAMETER);
        for (Part part : Part.values()) {
            url = url.with(part, request.texts(part.parameter));
            unknown.remove(part.parameter);
        }
        if (token.isInAddress(request)) {
            return token.keep(request, url.toString());
        }
        ExplorePage page = new ExplorePage(reports == null ? null : reports.newest(), url);
        if (!token.isInCookie(request)) {
            page.asksForToken = true;
            String reason =
                    "The logs themselves are shown only with the token that logtally serve printed when it started.";
            return refusal(page, Response.FORBIDDEN, reason, null);
        }
        if (request.isFromElsewhere()) {
            return refusal(
                    page, Response.FORBIDDEN, "Another site has led here, so the logs have not been read yet.", url);
        }
        if (!unknown.isEmpty()) {
            return refusal(
                    page,
                    Response.BAD_REQUEST,
                    "A view has no parameter “" + unknown.iterator().next() + "”.",
                    url);
        }
        return start(page, url);
    }

    private Response start(ExplorePage page, ExploreUrl url) throws IOException {
        try {
            ExploredLogs read = logs.apply(url.text(Part.REPORT));
            page.showFiltersOf(read.question(url));
            IOFunction<Progress, ExplorePage.Ending> work = read.prepare(url, VIEWS_AT_ONCE, clock);
            return Routes.html(page::write, page.policy()).withSequel(new RunningView(workers, work));
        } catch (Failure failure) {
            return refusal(
                    page, failure.isUsage() ? Response.BAD_REQUEST : Response.FAILED, failure.getMessage(), null);
        } catch (RejectedExecutionException e) {
            String reason = "The server is busy: " + VIEWS_AT_ONCE + " views are being worked out and " + MAX_WAITING
                    + " are waiting. Try again when one has ended.";
            return refusal(page, Response.BUSY, reason, url);
        }
    }

    private static Response refusal(ExplorePage page, int status, String reason, @Nullable ExploreUrl goOn)
            throws IOException {
        IOConsumer<OutputStream> content = out -> {
            page.write(out);
            ExplorePage.Ending.refusal(reason, goOn).write(out);
        };
        return Routes.html(content, page.policy()).withStatus(status);
    }
}
