package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.parse.spi.Field;
import org.jspecify.annotations.Nullable;

/** {@code file} and {@code dir.NAME}, which are the same for all lines of an input. */
public final class PathPart extends Field {
    /** What Hive calls the partition of rows that have no value. */
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** Null for the whole path. */
    private final @Nullable String partitionName;

    private @Nullable Source current;

    private PathPart(@Nullable String partitionName) {
        this.partitionName = partitionName;
    }

    static PathPart whole() {
        return new PathPart(null);
    }

    static PathPart directory(String name) {
        return new PathPart(name);
    }

    /** Says which input the next lines are from. */
    public void begin(Source source) {
        if (source.equals(current)) {
            return;
        }
        current = source;
        if (partitionName == null) {
            value.set(Span.of(source.name));
            return;
        }
        String written = directoryValue(source, partitionName);
        if (written == null || written.equals(NO_VALUE)) {
            value.setNone();
        } else {
            value.set(Span.of(unescaped(written)));
        }
    }

    /** The nearest such directory wins. It may lie above the working directory, where only the location shows it. */
    private static @Nullable String directoryValue(Source source, String name) {
        boolean isUrl = source.name.startsWith("http://") || source.name.startsWith("https://");
        String value = directoryValue(isUrl ? new String(unescaped(source.name), UTF_8) : source.name, name);
        String located = source.location.getPath();
        return value != null || located == null ? value : directoryValue(located, name);
    }

    private static @Nullable String directoryValue(String path, String name) {
        String[] parts = path.split("/", -1);
        for (int directory = parts.length - 2; directory >= 0; directory--) {
            String[] nameAndValue = parts[directory].split("=", 2);
            if (nameAndValue.length == 2 && new String(unescaped(nameAndValue[0]), UTF_8).equals(name)) {
                return nameAndValue[1];
            }
        }
        return null;
    }

    /** Hive writes some bytes as {@code %3A}. It leaves a plus sign as it is, and takes any other percent sign for itself. */
    private static byte[] unescaped(String text) {
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        return URLDecoder.decode(bytes.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), ISO_8859_1)
                .getBytes(ISO_8859_1);
    }
}
