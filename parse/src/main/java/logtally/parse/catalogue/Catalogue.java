package logtally.parse.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import logtally.core.Failure;
import logtally.core.Wire;
import logtally.core.input.Reading;
import logtally.core.toml.TomlFile;
import logtally.core.toml.TomlSection;
import org.jspecify.annotations.Nullable;

/** The log formats of a run: the user's, and then the built-in ones. Each is decoded when it is first needed. Thread-safe. */
public final class Catalogue {
    public static final Catalogue BUILT_IN = new Catalogue(List.of());

    static final String COMPILED = "catalogue.bin";

    private static final Map<List<String>, Catalogue> OF_USERS = new ConcurrentHashMap<>();

    /** The user's, in the order in which they are tried. */
    public final List<FormatSpec> ofUser;

    private Catalogue(List<FormatSpec> ofUser) {
        this.ofUser = ofUser;
    }

    public static Catalogue of(Reading reading) {
        return reading.formats.isEmpty() ? BUILT_IN : OF_USERS.computeIfAbsent(reading.formats, Catalogue::decode);
    }

    private static Catalogue decode(List<String> compiled) {
        List<FormatSpec> specs = new ArrayList<>();
        for (String format : compiled) {
            specs.add(new FormatSpec(
                    TomlSection.read("a format of --formats", Wire.Reader.ofBase64(format)), FormatSpec.Origin.USER));
        }
        return new Catalogue(specs);
    }

    /** The built-in formats. Apart, so that a question about lines does not load them. */
    private static final class Entries {
        static final List<Entry> ALL = read();

        private static List<Entry> read() {
            Wire.Reader in = new Wire.Reader(resource(COMPILED));
            List<Entry> entries = new ArrayList<>();
            while (in.hasMore()) {
                entries.add(new Entry(in));
            }
            return entries;
        }
    }

    /** What must be known of a built-in format to tell whether it is needed, and the rest of it still packed. */
    static final class Entry {
        final String name;
        final List<String> engines;
        final boolean isShape;
        final boolean isEnvelope;
        final boolean isDetected;
        final boolean hasPrograms;

        private final byte[] compiled;
        private volatile @Nullable FormatSpec spec;

        Entry(Wire.Reader in) {
            name = in.text();
            engines = in.texts();
            isShape = in.flag();
            isEnvelope = in.flag();
            isDetected = in.flag();
            hasPrograms = in.flag();
            compiled = in.bytes();
        }

        static void write(FormatSpec spec, Wire.Writer out) {
            out.text(spec.name).list(spec.engines, (engine, to) -> to.text(engine.toString()));
            out.flag(spec.telling != null)
                    .flag(spec.isEnvelope())
                    .flag(spec.telling == null && spec.readsFiles() && spec.engine() != FormatEngine.LINES)
                    .flag(!spec.programs.isEmpty())
                    .bytes(spec.compiled().toBytes());
        }

        FormatSpec spec() {
            FormatSpec known = spec;
            if (known == null) {
                known = new FormatSpec(
                        TomlSection.read(name + ".toml", new Wire.Reader(compiled)), FormatSpec.Origin.BUILT_IN);
                spec = known;
            }
            return known;
        }
    }

    private static byte[] resource(String name) {
        try (InputStream in = requireNonNull(Catalogue.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw Failure.io("cannot read the built-in formats", e);
        }
    }

    /** The file of a built-in format. */
    public static String textOf(String name) {
        return new String(resource(name + ".toml"), UTF_8);
    }

    /** A built-in format with what only its file has: its description and its samples. */
    public static FormatSpec fileOf(String name) {
        return new FormatSpec(TomlFile.parse(name + ".toml", textOf(name)), FormatSpec.Origin.BUILT_IN);
    }

    /** Those that no format of the user's has the name of, in the order of detection. */
    private List<Entry> builtIn() {
        List<Entry> entries = new ArrayList<>();
        for (Entry entry : Entries.ALL) {
            if (findOfUser(entry.name) == null) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private @Nullable FormatSpec findOfUser(String name) {
        for (FormatSpec spec : ofUser) {
            if (spec.name.equals(name)) {
                return spec;
            }
        }
        return null;
    }

    public @Nullable FormatSpec find(String name) {
        FormatSpec own = findOfUser(name);
        for (int index = 0; own == null && index < Entries.ALL.size(); index++) {
            if (Entries.ALL.get(index).name.equals(name)) {
                return Entries.ALL.get(index).spec();
            }
        }
        return own;
    }

    /** As {@link #find}, for a name that is known to be a format's. */
    public FormatSpec require(String name) {
        return requireNonNull(find(name), name);
    }

    /** The formats of certain programs' messages. */
    public List<FormatSpec> ofPrograms() {
        List<FormatSpec> specs = new ArrayList<>();
        for (FormatSpec spec : ofUser) {
            specs.addAll(spec.programs.isEmpty() ? List.of() : List.of(spec));
        }
        for (Entry entry : builtIn()) {
            specs.addAll(entry.hasPrograms ? List.of(entry.spec()) : List.of());
        }
        return specs;
    }

    /** Every format, with the user's before the built-in ones. */
    public List<FormatSpec> all() {
        List<FormatSpec> all = new ArrayList<>(ofUser);
        for (Entry entry : builtIn()) {
            all.add(entry.spec());
        }
        return all;
    }

    /** The names of the built-in formats that a file may be detected as, in that order. Their shapes go record by record. */
    public List<String> namesOfFormats() {
        List<String> names = new ArrayList<>();
        for (Entry entry : builtIn()) {
            if (entry.isDetected) {
                names.add(entry.name);
            }
        }
        return names;
    }

    public List<FormatSpec> envelopes() {
        List<FormatSpec> specs = new ArrayList<>();
        for (FormatSpec spec : ofUser) {
            specs.addAll(spec.isEnvelope() ? List.of(spec) : List.of());
        }
        for (Entry entry : builtIn()) {
            specs.addAll(entry.isEnvelope ? List.of(entry.spec()) : List.of());
        }
        return specs;
    }

    /** The shapes of an engine's records. Where a record is of several, the first that has a value for a name gives it. */
    public List<FormatSpec> shapesOf(FormatEngine engine) {
        List<FormatSpec> specs = new ArrayList<>();
        for (FormatSpec spec : ofUser) {
            specs.addAll(spec.telling != null && spec.engines.contains(engine) ? List.of(spec) : List.of());
        }
        for (Entry entry : builtIn()) {
            specs.addAll(
                    entry.isShape && entry.engines.contains(engine.toString()) ? List.of(entry.spec()) : List.of());
        }
        return specs;
    }

    /** The built-in formats of applications' logs, the most specific first. */
    public static List<FormatSpec> layouts() {
        List<FormatSpec> specs = new ArrayList<>();
        for (Entry entry : Entries.ALL) {
            specs.addAll(entry.engines.contains(FormatEngine.LAYOUT.toString()) ? List.of(entry.spec()) : List.of());
        }
        return specs;
    }

    /** The export whose records lie under a member of this name, or null. */
    public @Nullable ExportSpec exportUnder(String member) {
        for (FormatSpec spec : shapesOf(FormatEngine.JSON)) {
            for (ExportSpec export : spec.exports) {
                if (export.path.get(0).equals(member)) {
                    return export;
                }
            }
        }
        return null;
    }
}
