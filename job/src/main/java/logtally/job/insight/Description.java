package logtally.job.insight;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.result.Row;
import logtally.job.RejectCheck;
import logtally.parse.spi.Dialect;
import org.jspecify.annotations.Nullable;

/** {@code describe}: what some logs hold, from one pass with a query for each field. */
public final class Description {
    private static final int TOP_VALUES = 3;
    private static final int TOP_ERRORS = 5;

    /** The labels of the files' formats. */
    public final SortedSet<String> formats = new TreeSet<>();

    /** The fates of the records in a question that names a field, and that question. */
    public final RejectCheck accounts;

    public final Query query;

    public final List<FieldSummary> fields = new ArrayList<>();

    /** The fields that a very wide log has besides, and the built-in ones that can be derived. */
    public final List<String> leftOut;

    public final List<String> derived;

    /** What an error is in this log, if it has a field that tells. */
    public final @Nullable Condition isError;

    /** How many records are errors, and their commonest shapes or, without messages, statuses and routes. */
    public final long errorCount;

    public final List<Row> errors;

    private @Nullable TimeSummary timeline;
    private final Passes passes;
    private final List<PassQuery> answers = new ArrayList<>();

    /** Reads the inputs. */
    public Description(Passes passes) throws IOException {
        this.passes = passes;
        PassQuery total = ask(new PassQuery(passes.accounting().build()));
        FieldChoice choice = passes.surveyWithTimes(total.query);
        boolean isDated = passes.isDated;
        if (isDated) {
            askTimes();
        }
        leftOut = new ArrayList<>(passes.chosenFields.isEmpty() ? choice.toDescribe(isDated) : passes.chosenFields);
        List<String> names = choice.limited(leftOut);
        leftOut.removeAll(names);
        derived = choice.derived();
        isError = choice.errorCondition();
        PassQuery ofErrors = askErrors(choice);
        List<Supplier<FieldSummary>> summaries = names.stream()
                .map(name -> askField(name, choice.mayBeNumeric(name) && !name.equals("status")))
                .collect(toList());

        passes.run(answers);

        query = total.query;
        accounts = passes.accountsOf(total);
        total.counts.keySet().forEach(source -> formats.add(Dialect.of(source.dialects.get(0)).label));
        formats.remove(Dialect.EMPTY.label);
        errorCount = ofErrors.group.lines;
        errors = ofErrors.rows;
        summaries.forEach(summary -> fields.add(summary.get()));
    }

    /** Null if no record has a time. */
    public @Nullable TimeSummary timeline() {
        return timeline;
    }

    /** The names of the fields that are worth grouping by, the common ones first. */
    public List<String> usefulKeys() {
        return fields.stream()
                .filter(FieldSummary::isUsefulKey)
                .map(field -> field.name)
                .collect(toList());
    }

    private PassQuery ask(PassQuery answer) {
        answers.add(answer);
        return answer;
    }

    /** The minutes are added up as they stream by, after the answer that has the first and the last time. */
    private void askTimes() {
        Query.Builder ends = passes.following();
        ends.measures.addAll(Measure.parseList("min:time,max:time"));
        PassQuery times = ask(new PassQuery(ends.build()));
        Query.Builder minutes = passes.following();
        minutes.period = requireNonNull(Period.parse("minute"));
        minutes.minCount = 1; // Spares the rows of empty minutes.
        ask(new PassQuery(minutes.build()) {
            @Override
            public void row(Row row) {
                timeline = timeline != null
                        ? timeline
                        : new TimeSummary(
                                times.measures().get(0), times.measures().get(1));
                timeline.add(group.period, row.count);
            }
        });
    }

    private PassQuery askErrors(FieldChoice choice) {
        Query.Builder errorsOnly = passes.following();
        if (isError == null) {
            return new PassQuery(errorsOnly.build());
        }
        errorsOnly.wheres.add(isError);
        Set<String> key = new LinkedHashSet<>(isError.fields());
        key.removeIf(name -> choice.has("shape") && !name.equals("status"));
        Stream.of("route", "shape").filter(choice::has).forEach(key::add);
        return ask(PassQuery.ofTop(errorsOnly, List.copyOf(key), TOP_ERRORS));
    }

    private Supplier<FieldSummary> askField(String name, boolean mayBeNumeric) {
        Query.Builder filled = passes.following();
        filled.wheres.add(new Condition(Comparison.hasValue(name)));
        PassQuery values = ask(PassQuery.ofTop(filled, List.of(name), TOP_VALUES));
        if (!mayBeNumeric) {
            return () -> new FieldSummary(name, values, List.of());
        }
        PassQuery numbers = ask(PassQuery.ofMeasures(passes.following(), name, FieldSummary.MEASURES));
        return () -> {
            long texts = numbers.rejected() - values.rejected();
            return new FieldSummary(name, values, 2 * texts < values.group.lines ? numbers.measures() : List.of());
        };
    }
}
