package logtally.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.measure.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.ShuffleLine;

/** A history held in memory, which notes what the pages ask of it. */
final class MadeUpHistory implements History {
    final List<ShownReport> reports = new ArrayList<>();
    final NavigableMap<LocalDate, DayFacts> days = new TreeMap<>();
    final Set<LocalDate> dropped = new HashSet<>();
    int rowsRead;
    int talliesOpened;
    int talliesClosed;

    private final Map<String, List<Row>> rows = new HashMap<>();

    /** Keyed by the comma-separated fields, with every row listed. */
    static Query.Builder query(String fields, String... measures) {
        Query.Builder query = new Query.Builder();
        if (!fields.isEmpty()) {
            query.fields.addAll(List.of(fields.split(",")));
        }
        for (String measure : measures) {
            query.measures.add(Measure.parse(measure));
        }
        query.period = Period.DAY;
        query.number = 0;
        return query;
    }

    /** The key's fields are separated by bars. */
    static Row row(String key, long count, String... measures) {
        List<byte[]> fields = Stream.of(key.split("\\|", -1))
                .map(field -> field.getBytes(UTF_8))
                .toList();
        return new Row(0, fields, count, Arrays.asList(measures));
    }

    /** Shuffle lines as a reducer's input has them, with a member after each tally. */
    static LineCursor talliesOf(List<Row> rows) {
        List<Span> lines = new ArrayList<>();
        for (Row row : rows) {
            ByteBuilder key = new ByteBuilder().append(ShuffleLine.prefix(3, "2025-03-09"));
            for (int field = 0; field < row.key.size(); field++) {
                if (field > 0) {
                    key.appendByte(Keys.FIELD_JOINER);
                }
                Keys.escape(Span.of(row.key.get(field)), key);
            }
            lines.add(new ByteBuilder()
                    .append(key.toArray())
                    .append("\t\t" + row.count + " d0")
                    .into(new Span()));
            lines.add(key.append("\tAmember\t0").into(new Span()));
        }
        lines.sort(Span::compare);
        Iterator<Span> rest = lines.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    ShownReport add(String name, String title, Query.Builder query) {
        reports.add(new ShownReport(name, title, query.build(), "csv", null));
        return reports.get(reports.size() - 1);
    }

    /** A whole day of a web server. */
    DayFacts add(LocalDate day, long requests) {
        DayFacts facts = new DayFacts();
        facts.requests = requests;
        facts.bytes = BigDecimal.valueOf(requests * 20_000);
        facts.clients = requests / 10;
        Arrays.fill(facts.hours, Math.max(1, requests / DayFacts.HOURS));
        facts.files.add("logs/access.log");
        days.put(day, facts);
        return facts;
    }

    /** All of a report's keys for a day, in the order of their rank. */
    void put(ShownReport report, LocalDate day, List<Row> all) {
        rows.put(report.name + day, all);
        long lines = all.stream().mapToLong(row -> row.count).sum();
        days.get(day).totals.put(report.name, new DayFacts.Total(lines, all.size()));
    }

    String page(LocalDate day) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Pages(this).writeDay(day, out);
        return out.toString(UTF_8);
    }

    String index() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Pages(this).writeIndex(out);
        return out.toString(UTF_8);
    }

    @Override
    public List<ShownReport> reports() {
        return reports;
    }

    @Override
    public NavigableSet<LocalDate> days() {
        return days.navigableKeySet();
    }

    @Override
    public DayFacts facts(LocalDate day) {
        return requireNonNull(days.get(day));
    }

    @Override
    public List<Row> rows(ShownReport report, LocalDate day, int limit) {
        rowsRead++;
        return rows.get(report.name + day).stream()
                .filter(row -> row.count >= report.query.minCount)
                .limit(report.query.number == 0 ? limit : Math.min(limit, report.query.number))
                .toList();
    }

    @Override
    public LineCursor tallies(ShownReport report, LocalDate day) {
        if (dropped.contains(day)) {
            return null;
        }
        talliesOpened++;
        LineCursor lines = talliesOf(rows.get(report.name + day));
        return new LineCursor() {
            @Override
            public Span next() throws IOException {
                return lines.next();
            }

            @Override
            public void close() {
                talliesClosed++;
            }
        };
    }
}
