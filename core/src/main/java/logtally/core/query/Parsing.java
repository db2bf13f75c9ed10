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
    /** Null if fields are numbered, or if the format is to be detected. */
    public final @Nullable String logFormat;

    public final boolean quoted;
    public final @Nullable String separator;
    public final boolean noHeader;
    /** From the alias to the field that it names. */
    public final SortedMap<String, String> aliases;

    public final @Nullable String timeField;
    public final @Nullable String timeFormat;
    public final @Nullable ZoneId zone;
    public final List<SideFile> lookups;
    public final List<SideFile> geoips;
    /** Each is {@code FIELD~RE}. */
    public final List<String> extracts;

    private Parsing(Builder builder) {
        logFormat = builder.logFormat;
        quoted = builder.quoted;
        separator = builder.separator;
        noHeader = builder.noHeader;
        aliases = Collections.unmodifiableSortedMap(new TreeMap<>(builder.aliases));
        timeField = builder.timeField;
        timeFormat = builder.timeFormat;
        zone = builder.zone;
        lookups = List.copyOf(builder.lookups);
        geoips = List.copyOf(builder.geoips);
        extracts = List.copyOf(builder.extracts);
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
        out.list(lookups, SideFile::write).list(geoips, SideFile::write).texts(extracts);
        return out;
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
        into.lookups.addAll(in.list(SideFile::read));
        into.geoips.addAll(in.list(SideFile::read));
        into.extracts.addAll(in.texts());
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
        public final List<SideFile> lookups = new ArrayList<>();
        public final List<SideFile> geoips = new ArrayList<>();
        public final List<String> extracts = new ArrayList<>();

        public void addGeoip(SideFile database) {
            geoips.add(database);
        }

        public Parsing build() {
            if (quoted && separator != null) {
                throw Failure.usage("--quotedfields and --fieldseparator cannot be used together; choose one");
            }
            if (logFormat != null && (quoted || separator != null)) {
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
