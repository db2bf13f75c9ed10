package logtally.parse.spi;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logtally.core.Wire;
import logtally.core.input.Framing;
import logtally.core.query.Parsing;

/** How one file is read, as the client found out. It is the same for every question. A task rebuilds it from its {@link #id}. */
public final class Dialect {
    /** Of a file in no known format, and of any file for a question about lines. */
    public static final Dialect LINES = new Dialect(Parsing.LINES, Parsing.LINES, "", Framing.LINES, List.of());

    /** Of a file that has only blank lines, or none, and so shows no format yet. */
    public static final Dialect EMPTY = new Dialect("empty", Parsing.LINES, "", Framing.LINES, List.of());

    /** As {@code --sample} shows it, such as {@code json in cri}. */
    public final String label;

    /** As {@code --log-format} takes it: a name in the catalogue, or a pasted text. Empty if there are {@link #inners}. */
    public final String format;

    /** Whatever else the format's engine must know of this file: a header, a separator, a layout. */
    public final String details;

    public final Framing framing;

    /** The names that the file's first records are known to have. They stay with the client. */
    public final List<String> names;

    /** What the first records show of the times. It is worked out only when a question needs them. */
    public final Dating dating;

    /** From the outermost in. The label of each is its name in the catalogue. */
    public final List<Dialect> envelopes;

    /** The formats inside the envelopes, in the order in which a record tries them. */
    public final List<Dialect> inners;

    /** For a common name that the file only spells differently, its field. */
    public final Map<String, String> spellings;

    public Dialect(String label, String format, String details, Framing framing, Collection<String> names) {
        this(label, format, details, framing, names, Dating.USUAL, List.of(), List.of(), Map.of());
    }

    private Dialect(
            String label,
            String format,
            String details,
            Framing framing,
            Collection<String> names,
            Dating dating,
            List<Dialect> envelopes,
            List<Dialect> inners,
            Map<String, String> spellings) {
        this.spellings = spellings;
        this.label = label;
        this.format = format;
        this.details = details;
        this.framing = framing;
        this.names = List.copyOf(names);
        this.dating = dating;
        this.envelopes = List.copyOf(envelopes);
        this.inners = List.copyOf(inners);
    }

    public Dialect dated(Dating newDating) {
        return new Dialect(label, format, details, framing, names, newDating, envelopes, inners, spellings);
    }

    public Dialect withLayers(List<Dialect> newEnvelopes, List<Dialect> newInners) {
        return new Dialect(label, format, details, framing, names, dating, newEnvelopes, newInners, spellings);
    }

    public Dialect withSpellings(Map<String, String> newSpellings) {
        return new Dialect(label, format, details, framing, names, dating, envelopes, inners, newSpellings);
    }

    public Dialect withNames(Collection<String> newNames) {
        return new Dialect(label, format, details, framing, newNames, dating, envelopes, inners, spellings);
    }

    public Dialect withLabel(String newLabel) {
        return new Dialect(newLabel, format, details, framing, names, dating, envelopes, inners, spellings);
    }

    public Dialect with(String newLabel, String newDetails, Collection<String> newNames) {
        return new Dialect(newLabel, format, newDetails, framing, newNames, dating, envelopes, inners, spellings);
    }

    public boolean isEnveloped() {
        return !envelopes.isEmpty();
    }

    public boolean isLines() {
        return format.equals(Parsing.LINES);
    }

    public boolean isEmpty() {
        return isLines() && label.equals(EMPTY.label);
    }

    public String id() {
        return write(new Wire.Writer()).toBase64();
    }

    public static Dialect of(String id) {
        return read(Wire.Reader.ofBase64(id));
    }

    private Wire.Writer write(Wire.Writer out) {
        dating.write(out.text(label).text(format).text(details).text(framing.name()));
        for (List<Dialect> layers : List.of(envelopes, inners)) {
            out.number(layers.size());
            for (Dialect layer : layers) {
                layer.write(out);
            }
        }
        out.number(spellings.size());
        for (Map.Entry<String, String> spelling : spellings.entrySet()) {
            out.text(spelling.getKey()).text(spelling.getValue());
        }
        return out;
    }

    private static Dialect read(Wire.Reader in) {
        return new Dialect(
                in.text(),
                in.text(),
                in.text(),
                Framing.valueOf(in.text()),
                List.of(),
                Dating.read(in),
                readAll(in),
                readAll(in),
                readSpellings(in));
    }

    private static Map<String, String> readSpellings(Wire.Reader in) {
        Map<String, String> spellings = new TreeMap<>();
        for (int left = in.integer(); left > 0; left--) {
            spellings.put(in.text(), in.text());
        }
        return spellings;
    }

    private static List<Dialect> readAll(Wire.Reader in) {
        List<Dialect> dialects = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            dialects.add(read(in));
        }
        return dialects;
    }
}
