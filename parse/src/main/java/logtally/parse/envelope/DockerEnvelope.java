package logtally.parse.envelope;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.Map;
import logtally.core.bytes.Bytes;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Docker's json-file driver. It splits a line at 16 KiB, and only the last part's {@code log} has a line end. */
final class DockerEnvelope extends FieldEnvelope {

    /** Docker cuts at 16 KiB; a part may be a little shorter without its colour codes. */
    private static final int SHORTEST_PART = 8 << 10;

    private static final byte[] OPENING = "{\"log\":\"".getBytes(US_ASCII);

    private final Map<String, Field> ofPath = new HashMap<>();
    private final PodPath path = new PodPath(name -> ofPath.computeIfAbsent(name, unused -> new OptionalField()).value);

    DockerEnvelope(FormatSpec format, FormatScanner json) {
        super(format, json);
    }

    /** Collectors keep Docker's names but drop the line ends, so that each line would pass for a part. */
    @Override
    boolean isTypical() {
        return super.isTypical() && (ended || payload.length() >= SHORTEST_PART);
    }

    @Override
    boolean unwrap(byte[] bytes, int from, int to) {
        boolean fits = super.unwrap(bytes, from, to);
        partial = fits && !ended && payload.length() > 0;
        return fits;
    }

    /** The line end is the last escape of the usual line. */
    @Override
    int peekAtWholePayload(byte[] bytes, int from, int to) {
        int escape = Bytes.lastIndexOf(bytes, from, to, '\\');
        boolean whole =
                escape > from && bytes[escape - 1] != '\\' && bytes[escape + 1] == 'n' && bytes[escape + 2] == '"';
        return whole && Values.startsWith(bytes, from, to, OPENING) ? from + OPENING.length : UNKNOWN;
    }

    @Override
    @Nullable
    Field field(String name) {
        return ofPath.containsKey(name) ? ofPath.get(name) : super.field(name);
    }

    @Override
    void begin(Source source, Block block) {
        super.begin(source, block);
        path.read(source);
    }
}
