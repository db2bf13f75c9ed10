package logtally.report.serve;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.StringJoiner;
import logtally.core.Failure;
import logtally.report.http.Request;
import logtally.report.page.History;
import logtally.report.page.ShownReport;
import logtally.report.page.Urls;
import org.jspecify.annotations.Nullable;

/** The parameters of a request, checked. A wrong one is a usage {@link Failure} that names it. */
final class Parameters {
    private final Request request;
    private final History history;

    Parameters(Request request, History history) {
        this.request = request;
        this.history = history;
    }

    byte[] bytes(String name) {
        return request.bytes(name);
    }

    String text(String name) {
        return request.text(name);
    }

    ShownReport report() {
        for (ShownReport report : history.reports()) {
            if (report.name.equals(text("report"))) {
                return report;
            }
        }
        throw Failure.usage("there is no report '" + text("report") + "'");
    }

    /** Null if it is absent. */
    @Nullable
    LocalDate day(String name) {
        String text = text(name);
        try {
            return text.isEmpty() ? null : LocalDate.parse(text.startsWith("+") || text.startsWith("-") ? "" : text);
        } catch (DateTimeParseException e) {
            throw Failure.usage(name + " takes a day such as 2025-03-10, not '" + text + "'");
        }
    }

    /** From 1 to {@code most}; {@code usual} if it is absent. */
    int number(String name, int usual, int most) {
        String text = text(name);
        if (text.isEmpty()) {
            return usual;
        }
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1 || number > most) {
            throw Failure.usage(name + " takes a number from 1 to " + most + ", not '" + text + "'");
        }
        return number;
    }

    /** Those of the names that are present, as a query again. */
    String query(String... names) {
        StringJoiner query = new StringJoiner("&");
        for (String name : names) {
            if (bytes(name).length > 0) {
                query.add(name + "=" + Urls.encode(bytes(name)));
            }
        }
        return query.toString();
    }
}
