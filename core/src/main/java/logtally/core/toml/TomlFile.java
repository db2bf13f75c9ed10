package logtally.core.toml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Turns TOML text into a {@link TomlSection}. Only this class loads the parser, which takes longer than a short run. */
public final class TomlFile {
    private static final int MAX_BYTES = 1 << 20;

    private TomlFile() {}

    /** Messages call the file by {@code name}. */
    public static TomlSection read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw Failure.usage(name + " is over 1 MiB, too large for a config or a format; is it a log?");
        }
        Span text = Lines.withoutMarks(Span.of(bytes));
        try {
            return parse(
                    name,
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(text.toArray())).toString());
        } catch (CharacterCodingException e) {
            throw new Failure(2, name + " is not in UTF-8; save it as UTF-8", e);
        }
    }

    public static TomlSection parse(String name, String text) {
        TomlParseResult result = Toml.parse(text);
        if (result.hasErrors()) {
            TomlParseError error = result.errors().get(0);
            String hint =
                    String.valueOf(error.getMessage()).contains("escape") ? "; put a pattern in 'single quotes'" : "";
            throw Failure.usage(place(name, error.position()) + ": " + error.getMessage() + hint);
        }
        return tableOf(name, name, result);
    }

    private static String place(String name, @Nullable TomlPosition position) {
        return position == null ? name : name + ", line " + position.line();
    }

    private static TomlSection tableOf(String name, String place, TomlTable toml) {
        TomlSection table = new TomlSection(place);
        for (String key : toml.keySet()) {
            String placeOfKey = place(name, toml.inputPositionOf(List.of(key)));
            table.put(key, valueOf(name, placeOfKey, requireNonNull(toml.get(List.of(key)))), placeOfKey);
        }
        return table;
    }

    private static Object valueOf(String name, String place, Object value) {
        if (value instanceof TomlTable) {
            return tableOf(name, place, (TomlTable) value);
        }
        if (value instanceof TomlArray) {
            TomlArray array = (TomlArray) value;
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < array.size(); index++) {
                items.add(valueOf(name, place(name, array.inputPositionOf(index)), array.get(index)));
            }
            return items;
        }
        return value instanceof Boolean ? value : value.toString();
    }
}
