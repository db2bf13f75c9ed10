package logtally.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import logtally.core.query.Condition;
import logtally.core.query.Period;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.nightly.query.History;
import logtally.nightly.query.ShownReport;
import org.jspecify.annotations.Nullable;

/** One state of the view of the logs, which is all in its address. Immutable. */
public final class ExploreUrl {
    public static final String PATH = "explore";
    public static final ExploreUrl EVERYTHING = new ExploreUrl(Map.of());

    /** A longer value gets no link, since its URL would be refused. */
    private static final int MAX_VALUE_BYTES = 1000;

    /** All that an address can say. */
    public enum Part {
        /** The report of the config whose way of reading the logs is used. */
        REPORT(null),
        WHERE(Option.WHERE),
        GREP(Option.GREP),
        VGREP(Option.VGREP),
        SINCE(Option.SINCE),
        UNTIL(Option.UNTIL),
        /** A field whose top values are shown besides the usual ones. */
        FIELD(null),
        /** With either of these two, the view shows the rows of {@code why}. */
        WHY(null),
        COMPARE(Option.COMPARE),
        /** The number on the nightly page that leads here, which tells whether its logs are all still there. */
        COUNTED(null);

        public final String parameter = name().toLowerCase(Locale.ROOT);
        final @Nullable Option option;

        Part(@Nullable Option option) {
            this.option = option;
        }
    }

    private final Map<Part, List<String>> values = new EnumMap<>(Part.class);

    private ExploreUrl(Map<Part, List<String>> values) {
        this.values.putAll(values);
    }

    /** The lines that a report counts. A filter that names a file stays out of the address, and comes with the report. */
    static ExploreUrl of(ShownReport report) {
        ExploreUrl url = EVERYTHING.with(Part.REPORT, report.name);
        for (Condition where : report.query.wheres) {
            url = namesFile(where) ? url : url.with(Part.WHERE, where.toString());
        }
        return url.with(Part.GREP, report.query.greps).with(Part.VGREP, report.query.vgreps);
    }

    /** All lines, on the clock of the first report, which is that of the pages' days and hours. */
    static ExploreUrl ofAllLines(History history) {
        ShownReport first = history.reports().get(0);
        boolean bringsFilter = first.query.wheres.stream().anyMatch(ExploreUrl::namesFile);
        return bringsFilter ? EVERYTHING : EVERYTHING.with(Part.REPORT, first.name);
    }

    /** The lines of one of its keys; null if no condition can tell them. */
    static @Nullable ExploreUrl of(ShownReport report, List<byte[]> key) {
        List<String> fields = new ArrayList<>(report.query.by);
        fields.addAll(report.query.fields);
        boolean isOfFields = report.query.seds.isEmpty() && fields.size() == key.size();
        if (!isOfFields || !key.stream().allMatch(ExploreUrl::canHold)) {
            return null;
        }
        ExploreUrl url = of(report);
        for (int index = 0; index < key.size(); index++) {
            url = url.with(Part.WHERE, Commands.valueIs(fields.get(index), key.get(index), true));
        }
        return url;
    }

    /** The address of those of the lines that are in some days, where a report has counted so many. Empty for null. */
    static String ofDays(@Nullable ExploreUrl lines, LocalDate first, LocalDate last, long counted) {
        return lines == null
                ? ""
                : lines.between(first.toString(), last.toString()).counting(counted);
    }

    public static boolean namesFile(Condition condition) {
        return condition.comparisons.stream()
                .anyMatch(comparison -> !comparison.files().isEmpty());
    }

    static boolean canHold(byte[] value) {
        return value.length <= MAX_VALUE_BYTES;
    }

    public List<String> all(Part part) {
        return values.getOrDefault(part, List.of());
    }

    /** The last value, or empty. */
    public String text(Part part) {
        return all(part).isEmpty() ? "" : all(part).get(all(part).size() - 1);
    }

    public boolean asksWhy() {
        return !all(Part.WHY).isEmpty() || !all(Part.COMPARE).isEmpty();
    }

    /** With more values. One that is blank, or there already, is left out. */
    public ExploreUrl with(Part part, List<String> more) {
        Set<String> both = new LinkedHashSet<>(all(part));
        // Spaces around a pattern are a part of it.
        more.forEach(value -> both.add(part == Part.GREP || part == Part.VGREP ? value : value.strip()));
        both.removeIf(String::isBlank);
        ExploreUrl longer = new ExploreUrl(values);
        longer.values.put(part, List.copyOf(both));
        return longer;
    }

    public ExploreUrl with(Part part, String value) {
        return with(part, List.of(value));
    }

    ExploreUrl without(Part... parts) {
        ExploreUrl shorter = new ExploreUrl(values);
        List.of(parts).forEach(shorter.values::remove);
        return shorter;
    }

    ExploreUrl without(Part part, String value) {
        List<String> others = new ArrayList<>(all(part));
        others.remove(value);
        return without(part).with(part, others);
    }

    ExploreUrl between(String since, String until) {
        return without(Part.SINCE, Part.UNTIL).with(Part.SINCE, since).with(Part.UNTIL, until);
    }

    /** From one second to another on the logs' clock, each as briefly as an option can say it. */
    ExploreUrl between(long first, long last) {
        return between(bound(first, first), bound(last, last + 1));
    }

    private static String bound(long second, long border) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        if (border % Period.SECONDS_PER_DAY == 0) {
            return time.toLocalDate().toString();
        }
        return border % Period.SECONDS_PER_MINUTE == 0
                ? time.withSecond(0).toString()
                : time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    String counting(long counted) {
        return with(Part.COUNTED, Long.toString(counted)).toString();
    }

    /** Its filters, its span and its comparison, as the options that they stand for. */
    public List<OptionValue> options() {
        List<OptionValue> options = new ArrayList<>();
        values.forEach((part, texts) -> {
            Option option = part.option;
            if (option != null) {
                texts.forEach(text -> options.add(new OptionValue(option, List.of(text))));
            }
        });
        return options;
    }

    /** Relative. */
    @Override
    public String toString() {
        StringJoiner query = new StringJoiner("&", PATH + "?", "").setEmptyValue(PATH);
        values.forEach((part, texts) -> texts.forEach(text -> query.add(
                part.parameter + "=" + Urls.encode(text.getBytes(UTF_8)).replace("%3A", ":"))));
        return query.toString();
    }
}
