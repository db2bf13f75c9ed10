package logtally.reducer;

import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Tally;
import logtally.core.query.Alarm;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.core.shuffle.Keys;
import logtally.core.shuffle.LineCursor;
import logtally.core.shuffle.RankedLine;
import logtally.core.shuffle.ShuffleLine;

/** Merges what all rankers found for a query's alarms. It also checks the rows with no lines, which no ranker sees. */
final class AlarmCheck {
    private final Query query;
    private final PeriodLabels labels;
    private final SortedMap<Integer, RaisedAlarm> raised = new TreeMap<>();
    /**
     * The worst keys of each alarm, by its index. They are described last, since a period's label depends on all
     * periods.
     */
    private final SortedMap<Integer, List<Span>> worst = new TreeMap<>();

    private final ShuffleLine line = new ShuffleLine();

    AlarmCheck(Query query, PeriodLabels labels) {
        this.query = query;
        this.labels = labels;
    }

    /** The ranked lines without those of {@link Offenders}. */
    LineCursor takeFrom(LineCursor ranked) {
        if (query.alarms.isEmpty()) {
            return ranked;
        }
        return () -> {
            Span next = ranked.next();
            for (; next != null && line.set(next).period().equals(Offenders.PERIOD); next = ranked.next()) {
                take(next);
            }
            return next;
        };
    }

    private void take(Span text) {
        int placeEnd = Bytes.indexOf(line.bytes, line.periodEnd, line.keyEnd, ' ');
        int place = (int) Tally.parseCount(line.bytes, line.periodEnd + 1, placeEnd);
        List<Span> kept = worst.computeIfAbsent(place, unused -> new ArrayList<>());
        if (placeEnd + 1 == line.keyEnd) {
            raise(place).keys += line.count();
        } else if (kept.size() < Offenders.NAMED) {
            kept.add(Span.of(text.toArray()));
        }
    }

    private RaisedAlarm raise(int place) {
        return raised.computeIfAbsent(place, unused -> new RaisedAlarm(query.alarms.get(place)));
    }

    /** {@code period} is its label, or empty. */
    void checkEmpty(String period, Row row) {
        for (int place = 0; place < query.alarms.size(); place++) {
            Alarm alarm = query.alarms.get(place);
            int column = alarm.columnIn(query);
            String value = column == 0 ? "0" : row.measures.get(column - 1);
            if (value != null && alarm.holdsFor(new BigDecimal(value)) && raise(place).keys++ < Offenders.NAMED) {
                raise(place).worst.add((value + " " + period).strip());
            }
        }
    }

    List<RaisedAlarm> finish() {
        worst.forEach((place, lines) -> {
            List<String> named = raise(place).worst;
            named.addAll(0, lines.stream().map(this::describe).collect(toList()));
            named.subList(Math.min(named.size(), Offenders.NAMED), named.size()).clear();
        });
        return new ArrayList<>(raised.values());
    }

    private String describe(Span offender) {
        line.set(offender);
        int placeEnd = Bytes.indexOf(line.bytes, line.periodEnd, line.keyEnd, ' ');
        int excessEnd = Bytes.indexOf(line.bytes, placeEnd + 1, line.keyEnd, ' ');
        GroupName group = new GroupName(query, new Span().set(line.bytes, excessEnd + 1, line.keyEnd));
        StringJoiner words = new StringJoiner(" ").add(RankedLine.numbers(line)[0]);
        if (query.period != Period.ALL) {
            words.add(labels.labelOf(group));
        }
        group.values.forEach(value -> words.add(Printable.excerpt(value, 0, value.length)));
        ByteBuilder field = new ByteBuilder();
        for (int column = 0, at = line.keyEnd + 1; column < query.keyColumns(); column++) {
            at = Keys.unescapeField(line.bytes, at, line.memberEnd, field.clear());
            words.add(Printable.excerpt(field.into(new Span())));
        }
        return words.toString();
    }
}
