package logtally.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Writes the HTML pages. Their bytes depend on the {@link History} alone. */
public final class Pages {
    public static final String INDEX_FILE = "index.html";

    private final History history;

    /** Costs nothing until a page is written. */
    public Pages(History history) {
        this.history = history;
    }

    /** The name of a day's page, beside the index. */
    public static String fileOf(LocalDate day) {
        return day + ".html";
    }

    /** The later days whose pages mention this one, and so must be written again when it appears or changes. */
    public SortedSet<LocalDate> dependentsOf(LocalDate day) {
        SortedSet<LocalDate> dependents = new TreeSet<>();
        LocalDate next = history.days().higher(day);
        if (next != null) {
            dependents.add(next);
        }
        if (history.days().contains(day.plusWeeks(1))) {
            dependents.add(day.plusWeeks(1));
        }
        return dependents;
    }

    /** Writes the page of one of the history's days, and leaves the stream open. */
    public void writeDay(LocalDate day, OutputStream out) throws IOException {
        List<String> items = new ArrayList<>();
        for (Report report : history.reports()) {
            DayFacts.Total total = history.facts(day).totals.get(report.name);
            items.add(report.title + ": " + (total == null ? "left out" : total.lines + " lines"));
        }
        write(day.toString(), items, out);
    }

    /** Writes the index, from the days' facts alone, and leaves the stream open. */
    public void writeIndex(OutputStream out) throws IOException {
        List<String> items = new ArrayList<>();
        for (LocalDate day : history.days()) {
            items.add(day + ": " + history.facts(day).requests + " requests");
        }
        write("All days", items, out);
    }

    private static void write(String title, List<String> items, OutputStream out) throws IOException {
        String page = "<!doctype html><meta charset=utf-8><title>{{title}}</title>{{#items}}<p>{{.}}{{/items}}\n";
        out.write(Mustache.compiler()
                .compile(page)
                .execute(Map.of("title", title, "items", items))
                .getBytes(UTF_8));
    }
}
