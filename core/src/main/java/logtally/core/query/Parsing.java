package logtally.core.query;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.Wire;
import org.jspecify.annotations.Nullable;

/** How a line becomes fields. Queries with equal parsings share one scan of each line. */
public final class Parsing {

    /** The {@link #logFormat} in which each line is a record, whose fields are its numbered words. */
    public static final String LINES = "lines";

    /** One {@code --let} may read another, so this bounds the depth of recursion. */
    private static final int MAX_LETS = 50;

    /** Null if each file's format is to be detected. */
    public final @Nullable String logFormat;

    public final boolean quoted;
    public final @Nullable String separator;
    public final boolean noHeader;
    /** From the alias to the field that it names. */
    public final SortedMap<String, String> aliases;

    public final @Nullable String timeField;
    public final @Nullable String timeFormat;

    /** The zone of {@code --tz}, to which times are converted. */
    public final @Nullable ZoneId zone;

    /** The zone of {@code --input-tz}, assumed for timestamps that have no offset. */
    public final @Nullable ZoneId inputZone;

    public final List<SideFile> lookups;
    public final List<SideFile> geoips;
    /** Each is {@code FIELD~RE}. */
    public final List<String> extracts;

    /** By the name of the field that each makes. */
    public final SortedMap<String, Let> lets;

    private Parsing(Builder builder) {
        lets = Collections.unmodifiableSortedMap(new TreeMap<>(builder.lets));
        logFormat = builder.readsLines() ? LINES : builder.logFormat;
        quoted = builder.quoted;
        separator = builder.separator;
        noHeader = builder.noHeader;
        aliases = Collections.unmodifiableSortedMap(new TreeMap<>(builder.aliases));
        timeField = builder.timeField;
        timeFormat = builder.timeFormat;
        zone = builder.zone;
        inputZone = builder.inputZone;
        lookups = List.copyOf(builder.lookups);
        geoips = List.copyOf(builder.geoips);
        extracts = List.copyOf(builder.extracts);
    }

    /** Whether a number counts the words of a line, and not the fields of a format. */
    public boolean numbersAreWords() {
        return logFormat == null || logFormat.equals(LINES);
    }

    /** Follows aliases to the field that they name. It ends even if they form a circle. */
    public String unaliased(String name) {
        String target = name;
        for (int left = aliases.size(); left > 0; left--) {
            target = aliases.getOrDefault(target, target);
        }
        return target;
    }

    /** The same options with {@code --log-format lines}. */
    Parsing asLines() {
        Builder builder = new Builder();
        copyTo(builder);
        builder.logFormat = LINES;
        return builder.build();
    }

    /** What decides the records of a file, and their times: all but the fields that are added to them. */
    public void writeWithoutAddedFields(Wire.Writer out) {
        Builder builder = new Builder();
        copyTo(builder);
        List.of(builder.lookups, builder.geoips, builder.extracts).forEach(List::clear);
        builder.lets.clear();
        builder.build().write(out);
    }

    public void copyTo(Builder empty) {
        read(new Wire.Reader(bytes()), empty);
    }

    public List<SideFile> sideFiles() {
        List<SideFile> all = new ArrayList<>(lookups);
        all.addAll(geoips);
        return all;
    }

    Wire.Writer write(Wire.Writer out) {
        out.optionalText(logFormat).flag(quoted).optionalText(separator).flag(noHeader);
        out.texts(aliases.keySet()).texts(aliases.values());
        out.optionalText(timeField).optionalText(timeFormat).optionalText(zone == null ? null : zone.getId());
        out.optionalText(inputZone == null ? null : inputZone.getId());
        out.list(lookups, SideFile::write).list(geoips, SideFile::write).texts(extracts);
        return out.list(lets.values(), (let, to) -> to.text(let.toString()));
    }

    static void read(Wire.Reader in, Builder into) {
        into.logFormat = in.optionalText();
        into.quoted = in.flag();
        into.separator = in.optionalText();
        into.noHeader = in.flag();
        List<String> names = in.texts();
        Iterator<String> fields = in.texts().iterator();
        names.forEach(name -> into.aliases.put(name, fields.next()));
        into.timeField = in.optionalText();
        into.timeFormat = in.optionalText();
        String zone = in.optionalText();
        into.zone = zone == null ? null : ZoneId.of(zone);
        String inputZone = in.optionalText();
        into.inputZone = inputZone == null ? null : ZoneId.of(inputZone);
        into.lookups.addAll(in.list(SideFile::read));
        into.geoips.addAll(in.list(SideFile::read));
        into.extracts.addAll(in.texts());
        for (String let : in.texts()) {
            into.addLet(new Let(let));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Parsing && Arrays.equals(bytes(), ((Parsing) other).bytes());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes());
    }

    private byte[] bytes() {
        return write(new Wire.Writer()).toBytes();
    }

    /** The same fields, open to change. */
    public static final class Builder {
        public @Nullable String logFormat;
        public boolean quoted;
        public @Nullable String separator;
        public boolean noHeader;
        public final Map<String, String> aliases = new TreeMap<>();
        public @Nullable String timeField;
        public @Nullable String timeFormat;
        public @Nullable ZoneId zone;
        public @Nullable ZoneId inputZone;
        public final List<SideFile> lookups = new ArrayList<>();
        public final List<SideFile> geoips = new ArrayList<>();
        public final List<String> extracts = new ArrayList<>();
        public final Map<String, Let> lets = new TreeMap<>();

        public void addLet(Let let) {
            lets.put(let.name, let);
        }

        private boolean readsLines() {
            return logFormat != null && logFormat.strip().equalsIgnoreCase(LINES);
        }

        public Parsing build() {
            if (lets.size() > MAX_LETS) {
                throw Failure.usage("--let makes " + lets.size() + " fields, and the limit is " + MAX_LETS);
            }
            if (quoted && separator != null) {
                throw Failure.usage("--quotedfields and --fieldseparator cannot be used together; choose one");
            }
            if (logFormat != null && !readsLines() && (quoted || separator != null)) {
                throw Failure.usage(
                        "--log-format says where the fields are; leave out --quotedfields and --fieldseparator");
            }
            if (noHeader && logFormat == null) {
                throw Failure.usage("--no-header leaves nothing to detect a table by; add --log-format csv or tsv");
            }
            return new Parsing(this);
        }
    }
}
