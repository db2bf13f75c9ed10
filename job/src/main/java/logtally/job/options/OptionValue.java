package logtally.job.options;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.core.query.Comparison;
import logtally.core.query.Period;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.core.query.TimeLength;
import logtally.formats.storage.Storages;

/** One use of an option, with its values. */
public final class OptionValue {
    private static final String SIZE_UNITS = "kmgt";
    private static final int BITS_PER_UNIT = 10;

    public final Option option;
    public final List<String> values;

    /** Gives the local path of a list's file. Its text stays as written, since it may name a column. */
    private final UnaryOperator<String> listPaths;

    public OptionValue(Option option, List<String> values) {
        this(option, values, UnaryOperator.identity());
    }

    public OptionValue(Option option, List<String> values, UnaryOperator<String> listPaths) {
        this.option = option;
        this.values = List.copyOf(values);
        this.listPaths = listPaths;
    }

    public String text() {
        return values.get(0);
    }

    /** The error for a value that is not what the option {@code takes}. */
    public Failure wrong(String takes) {
        return Failure.usage(option + " takes " + takes + ", not '" + text() + "'");
    }

    public long whole(long least, long most) {
        try {
            long value = Long.parseLong(text());
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Reported below, as a number out of range is.
        }
        throw wrong("a whole number from " + least + (most == Long.MAX_VALUE ? "" : " to " + most));
    }

    /** Bytes, written as {@code 512}, {@code 64k}, {@code 1.5G} or {@code 128MiB}. */
    long size(long least, long most, String range) {
        String text = text().toLowerCase(Locale.ROOT);
        int end = text.length() - (text.endsWith("ib") ? 2 : text.endsWith("b") ? 1 : 0);
        int unit = end == 0 ? 0 : SIZE_UNITS.indexOf(text.charAt(end - 1)) + 1;
        double bytes = Math.scalb(decimal(text.substring(0, unit == 0 ? end : end - 1)), unit * BITS_PER_UNIT);
        if (!(bytes >= (double) least && bytes <= (double) most)) {
            throw wrong("a size " + range + ", such as 64m");
        }
        return (long) bytes;
    }

    double percent() {
        double percent = decimal(text().endsWith("%") ? text().substring(0, text().length() - 1) : text());
        if (!(percent >= 0 && percent <= 100)) {
            throw wrong("a percentage from 0 to 100");
        }
        return percent;
    }

    private static double decimal(String text) {
        Decimal number = new Decimal();
        return number.parse(Span.of(text.strip())) ? number.toBigDecimal().doubleValue() : Double.NaN;
    }

    /** One of the words that the option's table entry lists. */
    String choice() {
        String word = text().toLowerCase(Locale.ROOT);
        if (!List.of(option.values.split("\\|")).contains(word)) {
            throw wrong("one of " + option.values.replace("|", ", "));
        }
        return word;
    }

    Map.Entry<String, String> pair() {
        int equals = text().indexOf('=');
        if (equals < 1) {
            throw wrong(option.values);
        }
        return Map.entry(text().substring(0, equals).strip(), text().substring(equals + 1));
    }

    List<String> fields() {
        List<String> fields = new ArrayList<>();
        for (String item : text().split(",", -1)) {
            String field = item.strip();
            boolean negative = field.startsWith("-") && Query.isNumber(field.substring(1));
            if (field.replace("0", "").isEmpty() || negative) {
                throw wrong("field names, or numbers from 1, with commas between them");
            }
            fields.add(field);
        }
        return fields;
    }

    String field() {
        if (fields().size() > 1) {
            throw wrong("one field");
        }
        return fields().get(0);
    }

    Period period() {
        Period period = Period.parse(text().toLowerCase(Locale.ROOT));
        // 1M might be meant for a month.
        if (period == null || period == Period.ALL || text().matches(".*\\dM.*")) {
            throw wrong("day, week, month, hour, minute, or a length that divides a day, such as 10s, 5m or 12h");
        }
        return period;
    }

    /** In seconds. */
    long length() {
        long seconds = TimeLength.seconds(text().strip());
        if (seconds <= 0) {
            throw wrong("a length such as 90s, 15m, 1h or 7d");
        }
        return seconds;
    }

    SideFile sideFile() {
        return SideFile.of(localFile(text()));
    }

    /** Gives the query the files of any lists in this option, by way of a function that hashes them. */
    public void addListFiles(Query.Builder query, Function<Path, SideFile> hashed) {
        if ((option != Option.WHERE && option != Option.MEASURE && option != Option.LET) || !text().contains("@")) {
            return;
        }
        for (Comparison condition : query.build().comparisons()) {
            // The query has the conditions of other options too, whose paths may start elsewhere.
            for (String file : text().contains(condition.toString()) ? condition.files() : List.<String>of()) {
                query.listFiles.put(file, hashed.apply(localFile(listPaths.apply(file))));
            }
        }
    }

    /** A side file is read more than once, which a pipe cannot be. */
    private Path localFile(String name) {
        Path path = Path.of(name);
        if (Storages.isRemote(name) || (Files.exists(path) && !Files.isRegularFile(path))) {
            throw Failure.usage(option + " takes a local file (copy a remote one or a pipe to one first), not '"
                    + Storages.withoutSecrets(text()) + "'");
        }
        return path;
    }

    Path directory() {
        Path path = Path.of(text());
        if (!Files.isDirectory(path)) {
            throw wrong("a directory that exists on this machine");
        }
        return path;
    }

    ZoneId zone() {
        try {
            return ZoneId.of(text());
        } catch (DateTimeException e) {
            throw wrong("a zone such as Europe/Berlin, UTC or +05:30");
        }
    }

    String charset() {
        try {
            return Charset.forName(text()).name();
        } catch (IllegalArgumentException e) {
            throw wrong("a charset such as windows-1252, ISO-8859-1 or Shift_JIS");
        }
    }
}
