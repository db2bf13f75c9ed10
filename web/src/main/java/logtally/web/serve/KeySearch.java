package logtally.web.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.query.Condition;
import logtally.core.result.Row;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import logtally.nightly.query.TallyQuery;
import logtally.web.page.Answer;
import logtally.web.page.Commands;
import logtally.web.page.Urls;
import org.apache.commons.io.function.IOSupplier;

/** The text that keys are searched for, without the spaces around it. It has a char for each byte, since keys need not be UTF-8. */
final class KeySearch {
    /** A whole URL, or a path with a query or a fragment. The group is its path. */
    private static final Pattern URL = Pattern.compile("(?s)(?:[a-zA-Z][\\w+.-]*://[^/?#]*|(?=/))([^?#]*).*");

    private String text;

    KeySearch(byte[] typed) {
        text = new String(typed, ISO_8859_1).strip();
    }

    boolean isEmpty() {
        return text.isEmpty();
    }

    /** Keeps the query to the keys that hold the text, however few their lines. */
    TallyQuery narrow(TallyQuery query) {
        return isEmpty() ? query : where(query, Commands.contains("key", bytes()));
    }

    private static TallyQuery where(TallyQuery query, String condition) {
        query.wheres.add(Condition.parse(condition));
        query.minCount = Math.min(query.minCount, 1);
        return query;
    }

    /** Answers a query that it has {@linkplain #narrow narrowed}. If no key holds a URL, its path becomes the text. */
    Answer find(IOSupplier<Answer> answering) throws IOException {
        Answer answer = answering.get();
        Matcher url = URL.matcher(text);
        if (answer.rows.isEmpty() && url.matches() && !url.group(1).equals(text)) {
            text = url.group(1).isEmpty() ? "/" : url.group(1);
            return answering.get();
        }
        return answer;
    }

    /** Moves the rows in which a field is just the text to the top of the answer, and says whether there are any. */
    boolean putExactFirst(History history, ShownReport report, List<LocalDate> days, Answer answer) throws IOException {
        int limit = answer.rows.size();
        List<Row> exact = answer.rows.stream().filter(this::isExact).collect(toList());
        for (int field = 0; exact.isEmpty() && answer.isCut() && field < report.keyNames.size(); field++) {
            TallyQuery query = where(report.over(days), Commands.equalTo(report.keyNames.get(field), bytes()));
            history.tallies.rows(query, limit).stream().filter(this::isExact).forEach(exact::add);
        }
        answer.rows.removeIf(this::isExact);
        answer.rows.addAll(0, exact);
        answer.rows.subList(limit, answer.rows.size()).clear();
        return !exact.isEmpty();
    }

    private boolean isExact(Row row) {
        return row.key.stream().anyMatch(field -> Arrays.equals(field, bytes()));
    }

    /** As the end of a list's address. */
    String parameter() {
        return isEmpty() ? "" : "&q=" + Urls.encode(bytes());
    }

    private byte[] bytes() {
        return text.getBytes(ISO_8859_1);
    }

    @Override
    public String toString() {
        return new String(bytes(), UTF_8);
    }
}
