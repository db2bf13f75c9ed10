package logtally.parse.envelope;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import org.jspecify.annotations.Nullable;

/** Docker's json-file driver. It splits a line at 16 KiB, and only the last part's {@code log} has a line end. */
final class DockerEnvelope extends FieldEnvelope {
    static final String TEXT = "log";

    private final Map<String, Field> ofPath = new HashMap<>();
    private final PodPath path = new PodPath(name -> ofPath.computeIfAbsent(name, unused -> new Field()).value);

    DockerEnvelope(LineScanner json) {
        super(json, TEXT, List.of("stream"), Set.of("message"));
    }

    @Override
    boolean unwrap(byte[] bytes, int from, int to) {
        boolean fits = super.unwrap(bytes, from, to);
        partial = fits && !ended && payload.length() > 0;
        return fits;
    }

    /** The line end is the last escape of the usual line. */
    @Override
    boolean isSurelyWhole(byte[] bytes, int from, int to) {
        int escape = Bytes.lastIndexOf(bytes, from, to, '\\');
        return escape > from && bytes[escape - 1] != '\\' && bytes[escape + 1] == 'n' && bytes[escape + 2] == '"';
    }

    @Override
    @Nullable
    Field field(String name) {
        return ofPath.containsKey(name) ? ofPath.get(name) : super.field(name);
    }

    @Override
    boolean holds(Field field) {
        return ofPath.containsValue(field) ? !field.value.isNone() : super.holds(field);
    }

    @Override
    void begin(Source source, Block block) {
        super.begin(source, block);
        path.read(source);
    }
}
