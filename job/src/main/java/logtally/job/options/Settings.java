package logtally.job.options;

import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.query.Alarm;
import logtally.core.query.Condition;
import logtally.core.query.Let;
import logtally.core.query.Measure;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.core.query.SetQuestion;
import logtally.core.query.Substitution;
import logtally.formats.write.OutputFormat;
import logtally.job.RejectCheck;
import logtally.job.Resources;
import org.jspecify.annotations.Nullable;

/** What a list of options adds up to. A later option replaces an earlier one, unless it is repeatable. */
public final class Settings {
    private static final int MAX_WIDTH = 1024;
    private static final int MAX_REDUCERS = 100_000;
    private static final int MAX_MAX_LINE = 512 << 20;
    private static final int MIN_MEMORY = 64 << 10;

    public final Resources resources = new Resources();
    public final Map<String, String> hadoopProperties = new LinkedHashMap<>();
    public final List<String> hadoopConfFiles = new ArrayList<>();
    public double maxBad = RejectCheck.DEFAULT_MAX_BAD;

    private final Map<Option, OptionValue> last = new EnumMap<>(Option.class);
    private final List<OptionValue> given = new ArrayList<>();
    private final Query.Builder query = new Query.Builder();
    private @Nullable String encoding;
    private @Nullable UserFormats formats;
    private int maxLine = Reading.DEFAULT_MAX_LINE;

    public static Settings of(List<OptionValue> options) {
        Settings settings = new Settings();
        for (OptionValue optionValue : options) {
            settings.apply(optionValue);
        }
        return settings;
    }

    /** Takes one more option, or refuses its value. */
    public void apply(OptionValue optionValue) {
        last.put(optionValue.option, optionValue);
        given.add(optionValue);
        if (optionValue.option.topic == Option.Topic.ASKING) {
            ask(optionValue);
        } else if (optionValue.option.topic == Option.Topic.FIELDS) {
            parse(optionValue, query.parsing);
        } else {
            run(optionValue);
        }
    }

    public boolean has(Option option) {
        return last.containsKey(option);
    }

    /** The last value of an option. */
    public @Nullable String text(Option option) {
        OptionValue optionValue = last.get(option);
        return optionValue == null ? null : optionValue.text();
    }

    /** Every value of an option, in order. */
    public List<OptionValue> all(Option option) {
        List<OptionValue> values = new ArrayList<>(given);
        values.removeIf(value -> value.option != option);
        return values;
    }

    public OutputFormat outputFormat(OutputFormat otherwise) {
        OptionValue optionValue = last.get(Option.OUTPUT_FORMAT);
        OutputFormat format = optionValue == null ? otherwise : OutputFormat.named(optionValue.choice());
        if (format == OutputFormat.PARQUET && !has(Option.OUTPUT)) {
            throw Failure.usage("--output-format parquet writes files; add -o DIR");
        }
        return format;
    }

    /** A question about lines {@code detects} no format, and is spared the reading of the user's directories. */
    public Reading reading(boolean detects) {
        Reading reading = new Reading(encoding, maxLine, has(Option.SALVAGE));
        return detects || has(Option.FORMATS) ? reading.withFormats(formats().compiled) : reading;
    }

    /** Read and checked once. */
    public UserFormats formats() {
        if (formats == null) {
            List<Path> paths = new ArrayList<>();
            for (OptionValue value : all(Option.FORMATS)) {
                paths.add(Path.of(value.text()));
            }
            formats = new UserFormats(paths, UserFormats.directories(System.getenv()));
        }
        return formats;
    }

    /** Adds the options that need no check, and resolves what depends on several or on the day that it is. */
    public Query query(Clock clock) {
        query.sort = order(last.get(Option.SORT));
        query.sortAsked = has(Option.SORT);
        query.approx = has(Option.APPROX);
        query.showsFormat = has(Option.SAMPLE)
                && !has(Option.FIELDS)
                && !has(Option.GREP)
                && !has(Option.VGREP)
                && !has(Option.SED);
        query.parsing.quoted = has(Option.QUOTED);
        query.parsing.noHeader = has(Option.NO_HEADER);
        query.parsing.separator = text(Option.SEPARATOR);
        query.parsing.logFormat = text(Option.LOG_FORMAT);
        query.parsing.timeField = text(Option.TIME_FIELD);
        query.parsing.timeFormat = text(Option.TIME_FORMAT);
        resolveSpan(clock);
        if (query.sets != null) {
            refuseWith(Option.OVERLAP, "are two questions; ask one at a time", Option.COHORTS);
            refuseWith(
                    has(Option.OVERLAP) ? Option.OVERLAP : Option.COHORTS,
                    "do not go together: all pairs are rows of one file",
                    Option.NUMBER,
                    Option.PARTITIONED);
        }
        refuseWith(
                Option.LINES,
                "do not go together: the lines go to standard output as they are, all of them and in file order",
                Option.NUMBER,
                Option.SORT,
                Option.MIN_COUNT,
                Option.FAIL_IF,
                Option.APPROX,
                Option.OVERLAP,
                Option.COHORTS,
                Option.OUTPUT,
                Option.OUTPUT_FORMAT,
                Option.SAMPLE,
                Option.EXPLAIN);
        return query.build();
    }

    private void refuseWith(Option option, String why, Option... others) {
        for (Option other : others) {
            if (has(option) && has(other)) {
                throw Failure.usage(option + " and " + other + " " + why);
            }
        }
    }

    /** A span that is compared ends now unless it says otherwise, so that the earlier one is as long. */
    private void resolveSpan(Clock clock) {
        OptionValue since = last.get(Option.SINCE);
        OptionValue until = last.get(Option.UNTIL);
        if (since != null) {
            TimeBound bound = TimeBound.parse(since, query.parsing.build(), clock);
            query.since = bound.first;
            query.sinceOffset = bound.offset;
        }
        if (until != null || query.compare > 0) {
            TimeBound bound = until == null
                    ? TimeBound.beforeNow(0, query.parsing.build(), clock)
                    : TimeBound.parse(until, query.parsing.build(), clock);
            query.until = bound.last;
            query.untilOffset = bound.offset;
        }
    }

    private int order(@Nullable OptionValue sort) {
        if (sort == null || sort.text().equals(Measure.COUNT)) {
            return Query.BY_COUNT;
        }
        if (sort.text().equals("key") || sort.text().equals("change")) {
            return sort.text().equals("key") ? Query.BY_KEY : Query.BY_CHANGE;
        }
        int measure = Measure.indexOf(sort.text(), query.measures);
        if (measure >= 0) {
            return measure;
        }
        if (!sort.text().contains(":")) {
            throw sort.wrong("count, key, change, or a measure such as p95:duration, or its name");
        }
        throw Failure.usage("--sort " + sort.text() + " is not among the measures; add it to --measure");
    }

    private void ask(OptionValue optionValue) {
        switch (optionValue.option) {
            case FIELDS:
                query.fields.clear();
                query.fields.addAll(optionValue.fields());
                break;
            case NUMBER:
                query.number = optionValue.whole(0, Long.MAX_VALUE);
                break;
            case GREP:
                query.greps.add(optionValue.text());
                break;
            case VGREP:
                query.vgreps.add(optionValue.text());
                break;
            case SED:
                query.seds.add(new Substitution(optionValue.text(), optionValue.values.get(1)));
                break;
            case WHERE:
                query.wheres.add(Condition.parse(optionValue.text()));
                break;
            case PER:
                query.period = optionValue.period();
                break;
            case BY:
                query.by.clear();
                query.by.addAll(optionValue.fields());
                break;
            case COMPARE:
                query.compare = optionValue.length();
                break;
            case OVERLAP:
                query.sets = new SetQuestion(SetQuestion.Kind.OVERLAP, optionValue.field());
                break;
            case COHORTS:
                query.sets = new SetQuestion(SetQuestion.Kind.COHORTS, optionValue.field());
                break;
            case MEASURE:
                query.measures.addAll(Measure.parseList(optionValue.text()));
                query.countAsked |= Measure.listsCount(optionValue.text());
                break;
            case FAIL_IF:
                query.alarms.add(new Alarm(optionValue.text()));
                break;
            case MIN_COUNT:
                query.minCount = optionValue.whole(0, Long.MAX_VALUE);
                break;

            default:
                break;
        }
    }

    private static void parse(OptionValue optionValue, Parsing.Builder parsing) {
        switch (optionValue.option) {
            case ALIAS:
                parsing.aliases.put(
                        optionValue.pair().getKey(),
                        optionValue.pair().getValue().strip());
                break;

            case EXTRACT:
                parsing.extracts.add(optionValue.text());
                break;
            case LET:
                parsing.addLet(new Let(optionValue.text()));
                break;
            case TZ:
                parsing.zone = optionValue.zone();
                break;
            case INPUT_TZ:
                parsing.inputZone = optionValue.zone();
                break;
            case LOOKUP:
                parsing.lookups.add(optionValue.sideFile());
                break;
            case GEOIP:
                parsing.geoips.add(optionValue.sideFile());
                break;
            default:
                break;
        }
    }

    private void run(OptionValue optionValue) {
        switch (optionValue.option) {
            case ENCODING:
                encoding = optionValue.charset();
                break;
            case MAX_LINE:
                maxLine = (int) optionValue.size(1, MAX_MAX_LINE, "up to 512m");
                break;
            case MAX_BAD:
                maxBad = optionValue.percent();
                break;
            case OUTPUT_FORMAT:
            case ENGINE:
                last.put(optionValue.option, new OptionValue(optionValue.option, List.of(optionValue.choice())));
                break;
            case WIDTH:
                resources.width = (int) optionValue.whole(1, MAX_WIDTH);
                break;
            case MEMORY:
                resources.memory = optionValue.size(MIN_MEMORY, Long.MAX_VALUE, "from 64k");
                resources.memoryGiven = true;
                break;
            case TEMP_DIR:
                resources.tempDir = optionValue.directory();
                break;
            case REDUCERS:
                resources.reducers = (int) optionValue.whole(1, MAX_REDUCERS);
                break;
            case PROPERTY:
                hadoopProperties.put(
                        optionValue.pair().getKey(), optionValue.pair().getValue());
                break;
            case CONF:
                hadoopConfFiles.add(optionValue.text());
                break;
            case LIB_JARS:
            case FILES:
            case ARCHIVES:
                hadoopProperties.merge(optionValue.option.toString(), optionValue.text(), (a, b) -> a + "," + b);
                break;
            case TOKEN_FILE:
                hadoopProperties.put(optionValue.option.toString(), optionValue.text());
                break;
            case FILE_SYSTEM:
                hadoopProperties.put("fs.defaultFS", optionValue.text());
                break;
            case RESOURCE_MANAGER:
                boolean local = optionValue.text().equalsIgnoreCase("local");
                hadoopProperties.put(
                        local ? "mapreduce.framework.name" : "yarn.resourcemanager.address",
                        local ? "local" : optionValue.text());
                break;
            default:
                break;
        }
    }
}
