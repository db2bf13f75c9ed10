package logtally.job.options;

import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.measure.Measure;
import logtally.core.query.Condition;
import logtally.core.query.Parsing;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.Substitution;
import logtally.formats.write.OutputFormat;
import logtally.job.Resources;
import logtally.job.Verdict;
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
    public double maxBad = Verdict.DEFAULT_MAX_BAD;

    private final Map<Option, Given> last = new EnumMap<>(Option.class);
    private final Query.Builder query = new Query.Builder();
    private @Nullable String encoding;
    private int maxLine = Reading.DEFAULT_MAX_LINE;

    public static Settings of(List<Given> options) {
        Settings settings = new Settings();
        for (Given given : options) {
            settings.apply(given);
        }
        return settings;
    }

    /** Takes one more option, or refuses its value. */
    public void apply(Given given) {
        last.put(given.option, given);
        if (given.option.topic == Option.Topic.ASKING) {
            ask(given);
        } else if (given.option.topic == Option.Topic.FIELDS) {
            parse(given, query.parsing);
        } else {
            run(given);
        }
    }

    public boolean has(Option option) {
        return last.containsKey(option);
    }

    /** The last value of an option. */
    public @Nullable String text(Option option) {
        Given given = last.get(option);
        return given == null ? null : given.text();
    }

    public OutputFormat outputFormat(OutputFormat otherwise) {
        Given given = last.get(Option.OUTPUT_FORMAT);
        return given == null ? otherwise : OutputFormat.named(given.choice());
    }

    public Reading reading() {
        return new Reading(encoding, maxLine, has(Option.SALVAGE));
    }

    /** Resolves what depends on several options, or on the day that it is. */
    public Query query(Clock clock) {
        Clock local = clock.withZone(query.parsing.zone == null ? ZoneOffset.UTC : query.parsing.zone);
        Given since = last.get(Option.SINCE);
        Given until = last.get(Option.UNTIL);
        Given sort = last.get(Option.SORT);
        query.since = since == null ? Query.EARLIEST : When.parse(since, local).first;
        query.until = until == null ? Query.LATEST : When.parse(until, local).last;
        query.sort = sort == null || sort.text().equals("count") ? Query.BY_COUNT : measureToSortBy(sort);
        Measure.checkCount(query.measures);
        return query.build();
    }

    private int measureToSortBy(Given sort) {
        Measure wanted = Measure.parse(sort.text());
        for (int index = 0; index < query.measures.size(); index++) {
            if (query.measures.get(index).sameAs(wanted)) {
                return index;
            }
        }
        throw Failure.usage("--sort " + sort.text() + " is not among the measures; add it to --measure");
    }

    private void ask(Given given) {
        switch (given.option) {
            case FIELDS:
                query.fields.clear();
                query.fields.addAll(given.fields());
                break;
            case NUMBER:
                query.number = given.whole(0, Long.MAX_VALUE);
                break;
            case GREP:
                query.greps.add(given.text());
                break;
            case VGREP:
                query.vgreps.add(given.text());
                break;
            case SED:
                query.seds.add(new Substitution(given.text(), given.values.get(1)));
                break;
            case WHERE:
                query.wheres.add(Condition.parse(given.text()));
                break;
            case PER:
                query.period = Period.valueOf(given.choice().toUpperCase(Locale.ROOT));
                break;
            case MEASURE:
                query.measures.addAll(Measure.parseList(given.text()));
                break;
            case MIN_COUNT:
                query.minCount = given.whole(0, Long.MAX_VALUE);
                break;
            case APPROX:
                query.approx = true;
                break;
            default:
                break;
        }
    }

    private static void parse(Given given, Parsing.Builder parsing) {
        switch (given.option) {
            case QUOTED:
                parsing.quoted = true;
                break;
            case SEPARATOR:
                parsing.separator = given.text();
                break;
            case LOG_FORMAT:
                parsing.logFormat = given.text();
                break;
            case NO_HEADER:
                parsing.noHeader = true;
                break;
            case ALIAS:
                parsing.aliases.put(
                        given.pair().getKey(), given.pair().getValue().strip());
                break;
            case TIME_FIELD:
                parsing.timeField = given.text();
                break;
            case TIME_FORMAT:
                parsing.timeFormat = given.text();
                break;
            case TZ:
                parsing.zone = given.zone();
                break;
            case LOOKUP:
                parsing.lookups.add(given.sideFile());
                break;
            case GEOIP:
                parsing.geoip = given.sideFile();
                break;
            default:
                break;
        }
    }

    private void run(Given given) {
        switch (given.option) {
            case ENCODING:
                encoding = given.charset();
                break;
            case MAX_LINE:
                maxLine = (int) given.size(1, MAX_MAX_LINE, "up to 512m");
                break;
            case MAX_BAD:
                maxBad = given.percent();
                break;
            case OUTPUT_FORMAT:
            case ENGINE:
                last.put(given.option, new Given(given.option, List.of(given.choice())));
                break;
            case WIDTH:
                resources.width = (int) given.whole(1, MAX_WIDTH);
                break;
            case MEMORY:
                resources.memory = given.size(MIN_MEMORY, Long.MAX_VALUE, "from 64k");
                resources.memoryGiven = true;
                break;
            case TEMP_DIR:
                resources.tempDir = given.directory();
                break;
            case REDUCERS:
                resources.reducers = (int) given.whole(1, MAX_REDUCERS);
                break;
            case PROPERTY:
                hadoopProperties.put(given.pair().getKey(), given.pair().getValue());
                break;
            case CONF:
                hadoopConfFiles.add(given.text());
                break;
            case FILE_SYSTEM:
                hadoopProperties.put("fs.defaultFS", given.text());
                break;
            case RESOURCE_MANAGER:
                boolean local = given.text().equalsIgnoreCase("local");
                hadoopProperties.put(
                        local ? "mapreduce.framework.name" : "yarn.resourcemanager.address",
                        local ? "local" : given.text());
                break;
            default:
                break;
        }
    }
}
