package logtally.web.serve;

import java.time.Clock;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.StringJoiner;
import logtally.core.Failure;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.web.http.Request;
import logtally.web.page.DateRange;
import logtally.web.page.Form;
import logtally.web.page.Urls;
import org.jspecify.annotations.Nullable;

/** The parameters of a request, checked. A wrong one is a usage {@link Failure} that names it as the form does. */
final class Parameters {
    private static final int USUAL_SPAN_DAYS = 7;
    private static final int MAX_DAYS_EARLIER = 36_600;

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
        throw Failure.usage("There is no report “" + text("report") + "”.");
    }

    /** The form with the values that the user typed, even wrong ones. */
    Form form() {
        Form form = new Form();
        form.report = text("report");
        form.contains = text("q");
        form.since = text("since");
        form.until = text("until");
        form.compare = text("compare");
        form.byChange = text("sort").equals("change");
        return form;
    }

    /** Unless told otherwise, the last seven finished days against the days just before them. */
    DateRange span(Clock clock) {
        LocalDate usual = Objects.requireNonNullElse(history.leadingDay(), LocalDate.now(clock));
        LocalDate last = Objects.requireNonNullElse(until(), usual);
        LocalDate first = Objects.requireNonNullElse(since(), last.minusDays(USUAL_SPAN_DAYS - 1L));
        return span(first, last, daysEarlier((int) ChronoUnit.DAYS.between(first, last) + 1));
    }

    static DateRange span(LocalDate first, LocalDate last, int daysEarlier) {
        if (first.isAfter(last)) {
            throw Failure.usage(
                    "“" + Form.UNTIL + "” is " + last + ", which is before “" + Form.SINCE + "”, " + first + ".");
        }
        return DateRange.span(first, last, daysEarlier);
    }

    @Nullable
    LocalDate since() {
        return day("since", Form.SINCE);
    }

    @Nullable
    LocalDate until() {
        return day("until", Form.UNTIL);
    }

    int daysEarlier(int usual) {
        return number("compare", Form.COMPARE, usual, MAX_DAYS_EARLIER);
    }

    private @Nullable LocalDate day(String name, String label) {
        String text = text(name).strip();
        try {
            // A sign would allow a year of any length.
            return text.isEmpty() ? null : LocalDate.parse(text.startsWith("+") || text.startsWith("-") ? "" : text);
        } catch (DateTimeParseException e) {
            throw Failure.usage("“" + label + "” takes a day such as 2025-03-10, not “" + text + "”.");
        }
    }

    /** From 1 to {@code most}; {@code usual} if it is absent. */
    int number(String name, String label, int usual, int most) {
        String text = text(name).strip();
        if (text.isEmpty()) {
            return usual;
        }
        int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (number < 1 || number > most) {
            throw Failure.usage("“" + label + "” takes a number from 1 to " + most + ", not “" + text + "”.");
        }
        return number;
    }

    /** Encodes those of the named parameters that are present as a query string. */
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
