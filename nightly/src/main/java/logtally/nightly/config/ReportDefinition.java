package logtally.nightly.config;

import java.time.Clock;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import logtally.core.Wire;
import logtally.core.query.Condition;
import logtally.core.query.Measure;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.formats.write.OutputFormat;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.options.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The options that shape a report's results, and its title. Stored tallies keep the definition that made them, as words
 * of a command line, so that each release judges for itself whether two definitions count the same thing.
 */
public final class ReportDefinition {
    /**
     * The condition of the built-in error reports, as it is spelled now and as 0.1.0 stored it. The two count as one
     * definition.
     */
    private static final String ERROR_LEVELS = "level>=error";

    private static final String STORED_ERROR_LEVELS =
            "level~(?i)^(e|f|err|error|severe|fatal|crit|critical|emerg|panic)$";

    public final String title;
    final List<OptionValue> options;
    private final List<String> words = new ArrayList<>();
    private @Nullable Query query;
    private @Nullable String countingKey;

    ReportDefinition(String title, List<OptionValue> options) {
        this.title = title;
        this.options = List.copyOf(options);
        words.add(title);
        for (OptionValue optionValue : options) {
            words.add(optionValue.option.toString());
            words.addAll(optionValue.values);
        }
    }

    static boolean holds(Option option) {
        return option.topic == Option.Topic.ASKING
                || option.topic == Option.Topic.FIELDS
                || option == Option.ENCODING
                || option == Option.OUTPUT_FORMAT;
    }

    public static ReportDefinition ofWords(List<String> words) {
        List<OptionValue> options = new ArrayList<>();
        int at = 1;
        while (at < words.size()) {
            Option option = Option.spelled(words.get(at));
            if (option == null) {
                throw new IllegalArgumentException("unknown option " + words.get(at));
            }
            options.add(new OptionValue(option, words.subList(at + 1, at + 1 + option.arity())));
            at += 1 + option.arity();
        }
        return new ReportDefinition(words.get(0), options);
    }

    /** The title, and then each option with its values. */
    public List<String> words() {
        return Collections.unmodifiableList(words);
    }

    /** The report's query, by day. It lacks the side files, which only the reading of logs needs. */
    public synchronized Query query() {
        if (query == null) {
            List<OptionValue> alarms = new ArrayList<>(options);
            alarms.removeIf(value -> value.option != Option.FAIL_IF);
            query = queryWith(alarms);
        }
        return query;
    }

    /** As {@link #query}, with later options that replace the definition's, and without its alarms, which are about one day. */
    public Query queryWith(List<OptionValue> later) {
        Settings settings = new Settings();
        settings.apply(new OptionValue(Option.PER, List.of(Period.DAY.word())));
        for (OptionValue optionValue : options) {
            if (!Set.of(Option.LOOKUP, Option.GEOIP, Option.FAIL_IF).contains(optionValue.option)) {
                settings.apply(optionValue);
            }
        }
        later.forEach(settings::apply);
        return settings.query(Clock.systemUTC());
    }

    public OutputFormat format() {
        String name = last(Option.OUTPUT_FORMAT);
        return name.isEmpty() ? OutputFormat.CSV : OutputFormat.named(name);
    }

    /** Equal for two definitions that put each line in the same day. */
    public String clock() {
        return (last(Option.TZ) + " " + last(Option.TIME_FIELD) + " " + last(Option.TIME_FORMAT) + " "
                        + last(Option.INPUT_TZ) + " " + last(Option.FORMATS))
                .strip();
    }

    /** Converts a moment from the logs' own offset to the zone of this report's days. */
    public LocalDateTime timeOf(OffsetDateTime moment) {
        ZoneId zone = query().parsing.zone;
        return zone == null
                ? moment.toLocalDateTime()
                : moment.atZoneSameInstant(zone).toLocalDateTime();
    }

    /** Whether {@code since} and {@code until} leave any of the day. */
    public boolean spans(int day) {
        long start = (long) day * Period.SECONDS_PER_DAY;
        return query().since < start + Period.SECONDS_PER_DAY && query().until >= start;
    }

    /** Whether {@code since} and {@code until} leave all of the day. */
    public boolean spansAllOf(int day) {
        long start = (long) day * Period.SECONDS_PER_DAY;
        return query().since <= start && query().until >= start + Period.SECONDS_PER_DAY - 1;
    }

    /** Empty if the option is not given. */
    public String last(Option option) {
        String text = "";
        for (OptionValue optionValue : options) {
            text = optionValue.option == option ? optionValue.text() : text;
        }
        return text;
    }

    /** Whether both have as many side files of each kind, and so are likely to have the same fields. */
    public boolean hasSideFilesLike(ReportDefinition other) {
        return uses(Option.GEOIP) == other.uses(Option.GEOIP) && uses(Option.LOOKUP) == other.uses(Option.LOOKUP);
    }

    private int uses(Option option) {
        return Collections.frequency(words, option.toString());
    }

    /** Whether both give the same tallies, however they rank and write them. */
    public boolean countsAs(ReportDefinition other) {
        return equals(other) || countingKey().equals(other.countingKey());
    }

    private synchronized String countingKey() {
        if (countingKey == null) {
            Query.Builder plain = query().toBuilder();
            plain.alarms.clear();
            plain.number = 0;
            plain.minCount = 0;
            plain.sort = Query.BY_COUNT;
            plain.sortAsked = false;
            plain.measures.replaceAll(measure -> Measure.parse(measure.toString()));
            Collections.sort(plain.greps);
            Collections.sort(plain.vgreps);
            Set<String> wheres = new TreeSet<>();
            for (Condition where : plain.wheres) {
                Condition meant = where.toString().equals(STORED_ERROR_LEVELS) ? Condition.parse(ERROR_LEVELS) : where;
                meant.conjuncts().forEach(conjunct -> wheres.add(conjunct.canonical()));
            }
            plain.wheres.clear();
            Wire.Writer out =
                    new Wire.Writer().texts(wheres).text(last(Option.ENCODING)).text(last(Option.FORMATS));
            plain.build().write(out);
            countingKey = out.toBase64();
        }
        return countingKey;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReportDefinition && words.equals(((ReportDefinition) other).words);
    }

    @Override
    public int hashCode() {
        return words.hashCode();
    }
}
