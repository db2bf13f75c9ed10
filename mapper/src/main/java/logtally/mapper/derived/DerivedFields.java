package logtally.mapper.derived;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.LevelClass;
import logtally.core.query.Parsing;
import logtally.core.query.SideFile;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** The table of derived fields, with those that a run's side files add. */
public final class DerivedFields {

    private static final String DIRECTORY = "dir.";
    private static final String PARAMETER = "query.";
    private static final List<String> PLACES = List.of("country", "region", "city");
    private static final List<String> OWNERS = List.of("asn", "org");
    private static final Map<String, Derivation> BUILT_IN = table();

    /** Side files by their content, so that each is read once in a process and not once for each thread. */
    private static final Map<String, LookupTable> TABLES = new ConcurrentHashMap<>();

    private static final Map<String, GeoDatabase> DATABASES = new ConcurrentHashMap<>();

    /** By name in lower case, since a table's header may be in any. */
    private final Map<String, Derivation> lookupColumns = new LinkedHashMap<>();

    private final Map<String, Derivation> inDatabases = new LinkedHashMap<>();

    private static Map<String, Derivation> table() {
        Map<String, Derivation> table = new LinkedHashMap<>();
        table.put("day", TimePart.Unit.DAY);
        table.put("hour", TimePart.Unit.HOUR);
        table.put("minute", TimePart.Unit.MINUTE);
        table.put("weekday", TimePart.Unit.WEEKDAY);
        table.put("status_class", new Derivation.OfField(StatusClass::new, "status"));
        table.put("level_class", new Derivation.OfField(DerivedFields::levelClass, "level"));
        table.put("route", new Derivation.OfField(Route::new, "path", "url"));
        table.put("ext", new Derivation.OfField(Extension::new, "path", "url"));
        table.put("subnet", new Derivation.OfField(Subnet::new, "client"));
        table.put("referer_host", new Derivation.OfField(UrlHost::ofReferer, "referer", "referrer"));
        table.put("url_host", new Derivation.OfField(UrlHost::ofRequest, "url", "path"));
        table.put("bot", new Derivation.OfField(Bots::field, "agent", "user_agent"));
        table.put("browser", new Derivation.OfField(agent -> AgentPart.BROWSER.field(agent), "agent", "user_agent"));
        table.put("os", new Derivation.OfField(agent -> AgentPart.OS.field(agent), "agent", "user_agent"));
        table.put("device", new Derivation.OfField(agent -> AgentPart.DEVICE.field(agent), "agent", "user_agent"));
        table.put("shape", new Derivation.OfField(MessageShape::new, "message", "msg"));

        table.put("file", (Derivation.OfPath) PathPart::whole);
        return table;
    }

    private static Field levelClass(Field level) {
        return new MemoizedField(level, (text, out) -> {
            LevelClass found = LevelClass.of(text.toString());
            out.append(Objects.toString(found, ""));
            return found != null;
        });
    }

    /** Reads the side files if this process has not yet, and refuses a bad one. */
    public DerivedFields(Parsing parsing, Function<SideFile, Path> sideFiles) {
        for (SideFile file : parsing.lookups) {
            addColumns(
                    file,
                    TABLES.computeIfAbsent(
                            file.shippedName(), key -> new LookupTable(file.path, sideFiles.apply(file))));
        }
        for (SideFile file : parsing.geoips) {
            inDatabases.putAll(DATABASES
                    .computeIfAbsent(file.shippedName(), key -> new GeoDatabase(file.path, sideFiles.apply(file)))
                    .derivations());
        }
    }

    private void addColumns(SideFile file, LookupTable table) {
        String key = table.keyField;
        String[] spellings = key.equals(lower(key)) ? new String[] {key} : new String[] {key, lower(key)};
        for (int index = 0; index < table.columns.size(); index++) {
            int column = index;
            String name = table.columns.get(column);
            if (lookupColumns.put(lower(name), new Derivation.OfField(field -> table.field(column, field), spellings))
                    != null) {
                throw Failure.usage(Printable.of("--lookup " + file.path + " has a column '" + name
                        + "', as an earlier table does; rename one"));
            }
        }
    }

    public static boolean isDirectory(String name) {
        return name.startsWith(DIRECTORY);
    }

    public static boolean needsDatabase(String name) {
        return PLACES.contains(name) || OWNERS.contains(name);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public boolean isLookupColumn(String name) {
        return lookupColumns.containsKey(lower(name));
    }

    /** A lookup column comes first, so that a table can give a {@code country} or a {@code bot} of its own. */
    public @Nullable Derivation find(String name) {
        Derivation column = lookupColumns.get(lower(name));
        if (column != null) {
            return column;
        }
        if (isDirectory(name)) {
            return (Derivation.OfPath) () -> PathPart.directory(name.substring(DIRECTORY.length()));
        }
        if (name.startsWith(PARAMETER) && name.length() > PARAMETER.length()) {
            String parameter = name.substring(PARAMETER.length());
            return new Derivation.OfField(query -> new QueryParameter(query, parameter), "query", "url", "path");
        }
        return inDatabases.containsKey(name) ? inDatabases.get(name) : BUILT_IN.get(name);
    }

    /** Every name but {@code dir.NAME} and {@code query.NAME}. */
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(lookupColumns.keySet());
        names.addAll(BUILT_IN.keySet());
        names.addAll(inDatabases.keySet());
        return names;
    }

    /** What the user could do to have a field that does not come from the line, or null. */
    public @Nullable String advice(String name) {
        if (isDirectory(name)) {
            return "it comes from a directory called " + name.substring(DIRECTORY.length()) + "=VALUE";
        }
        if (!needsDatabase(name) || find(name) != null) {
            return null;
        }
        if (OWNERS.contains(name)) {
            return "give a MaxMind ASN database with --geoip FILE.mmdb";
        }
        if (inDatabases.containsKey("country")) {
            return "give --geoip a City database, not a Country one";
        }
        return "give a MaxMind " + (inDatabases.isEmpty() ? "" : "City ") + "database with --geoip FILE.mmdb";
    }
}
