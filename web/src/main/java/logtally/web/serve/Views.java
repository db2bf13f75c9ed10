package logtally.report.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.job.options.Option;
import logtally.report.Snapshot;
import logtally.report.page.Commands;
import logtally.report.page.DateRange;
import logtally.report.page.History;
import logtally.report.page.KeyPage;
import logtally.report.page.ListPage;
import logtally.report.page.SearchPage;
import logtally.report.page.ShownReport;
import logtally.report.page.StoredKeys;
import logtally.report.page.Urls;

/** Turns the parameters of a request into questions about the stored tallies, and their answers into pages. */
final class Views {
    private static final int USUAL_ROWS = 100;
    private static final int MAX_ROWS = 10_000;
    private static final int MORE_ROWS_FACTOR = 10;
    private static final int ROWS_OF_A_SEARCH = 10;
    private static final int USUAL_SPAN_DAYS = 7;
    private static final int MAX_DAYS_EARLIER = 36_600;

    /** After this a search starts no further report, so that it ends with what it has before the server gives up. */
    private static final Duration SEARCH_TIME = Duration.ofSeconds(15);

    private static final String[] OF_A_LIST = {"report", "q", "since", "until", "compare", "sort"};

    private final Snapshot snapshot;
    private final History history;
    private final Parameters asked;
    private final Clock clock;

    Views(Snapshot snapshot, Parameters asked, Clock clock) {
        this.snapshot = snapshot;
        this.asked = asked;
        this.clock = clock;
        history = snapshot.history;
    }

    /** Unless told otherwise, the last week against the days just before it. */
    DateRange span() {
        LocalDate until = asked.day("until");
        LocalDate last = until != null
                ? until
                : history.days().isEmpty()
                        ? LocalDate.now(clock)
                        : history.days().last();
        LocalDate first = Objects.requireNonNullElse(asked.day("since"), last.minusDays(USUAL_SPAN_DAYS - 1L));
        if (first.isAfter(last)) {
            throw Failure.usage("the span ends on " + last + ", before it starts on " + first);
        }
        int length = (int) ChronoUnit.DAYS.between(first, last) + 1;
        return DateRange.span(first, last, asked.number("compare", length, MAX_DAYS_EARLIER));
    }

    StoredQuestion list() {
        StoredQuestion question = keysWithText(asked.report(), asked.query(OF_A_LIST));
        LocalDate since = asked.day("since");
        LocalDate until = asked.day("until");
        int earlier = asked.number("compare", 0, MAX_DAYS_EARLIER);
        if (earlier > 0 && (since == null || until == null)) {
            throw Failure.usage("to compare with earlier days, give both the first day and the last");
        }
        if (earlier == 0 && ranksByChange()) {
            throw Failure.usage("to rank by change, say how many days earlier to compare with");
        }
        if (since == null) {
            question.overWholeDays();
        } else {
            question.with(Option.SINCE, since);
        }
        if (until != null) {
            question.with(Option.UNTIL, until);
        }
        if (since != null && until != null) {
            question.days = since.equals(until) ? since.toString() : since + "_" + until;
        }
        if (earlier > 0) {
            question.with(Option.COMPARE, earlier + "d");
        }
        return ranksByChange() ? question.with(Option.SORT, "change") : question;
    }

    private boolean ranksByChange() {
        return asked.text("sort").equals("change");
    }

    /** A key that is looked for is listed however few its lines. */
    private StoredQuestion keysWithText(ShownReport report, String query) {
        StoredQuestion question = new StoredQuestion(snapshot, clock, report, "list", query);
        byte[] text = asked.bytes("q");
        return text.length == 0 ? question : withRareKeys(question.with(Option.WHERE, Commands.contains("key", text)));
    }

    private static StoredQuestion withRareKeys(StoredQuestion question) {
        return question.report.query.minCount > 1 ? question.with(Option.MIN_COUNT, 1) : question;
    }

    ListPage listPage() throws IOException {
        int rows = asked.number("n", USUAL_ROWS, MAX_ROWS);
        ListPage.Form form = new ListPage.Form();
        form.since = asked.text("since");
        form.until = asked.text("until");
        form.compare = asked.text("compare");
        form.contains = asked.text("q");
        form.byChange = ranksByChange();
        String longer = "list?" + asked.query(OF_A_LIST) + "&n=" + Math.min(MAX_ROWS, MORE_ROWS_FACTOR * rows);
        return new ListPage(history, list().answer(rows, rows), form, rows < MAX_ROWS ? longer : "");
    }

    SearchPage search() throws IOException {
        if (asked.text("q").isEmpty()) {
            throw Failure.usage("type some text to search for");
        }
        SearchPage page = new SearchPage(history, asked.text("q"));
        long start = System.nanoTime();
        for (ShownReport report : history.reports()) {
            if (report.leftOut != null || report.keyNames.isEmpty() || report.endsWithHour()) {
                continue;
            }
            String query = "report=" + Urls.encode(report.name.getBytes(UTF_8)) + "&" + asked.query("q");
            StoredQuestion question = keysWithText(report, query);
            if (question.overWholeDays().isEmpty()) {
                page.skip(report, "it has no tallies of the last day");
            } else if (System.nanoTime() - start > SEARCH_TIME.toNanos()) {
                page.skip(report, "there was no time left; filter its own list");
            } else {
                page.add(question.answer(ROWS_OF_A_SEARCH, ROWS_OF_A_SEARCH), "list?" + query);
            }
        }
        return page;
    }

    StoredQuestion key() {
        ShownReport report = asked.report();
        StoredQuestion question = new StoredQuestion(snapshot, clock, report, "key", asked.query("report", "key"));
        List<byte[]> fields = keyFields(report);
        for (int index = 0; index < fields.size(); index++) {
            question.with(Option.WHERE, Commands.equalTo(report.keyNames.get(index), fields.get(index)));
        }
        question.days = "key";
        question.overWholeDays();
        return withRareKeys(question.with(Option.PER, "day"));
    }

    KeyPage keyPage() throws IOException {
        ShownReport report = asked.report();
        return new KeyPage(history, key().answer(0, MAX_ROWS), keyFields(report), snapshot.wholeDaysOf(report.name));
    }

    private List<byte[]> keyFields(ShownReport report) {
        String key = new String(asked.bytes("key"), ISO_8859_1);
        List<byte[]> fields = StoredKeys.fieldsOf(key, report.keyNames.size());
        if (fields.isEmpty() || !StoredKeys.of(fields).equals(key)) {
            throw Failure.usage("that is no key of " + report.name + "; search for it, and follow its link");
        }
        return fields;
    }
}
