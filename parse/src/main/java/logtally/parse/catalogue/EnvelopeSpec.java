package logtally.parse.catalogue;

import java.util.List;
import java.util.Locale;
import logtally.core.toml.TomlSection;
import org.jspecify.annotations.Nullable;

/** How a format holds the lines of another log. */
public final class EnvelopeSpec {
    /** What it takes to believe in an envelope that the lines fit. */
    public enum Needs {
        /** A format is detected inside it. */
        KNOWN_CONTENT,
        NOTHING,
        /** A format is detected inside it, and none in the lines as they are. */
        NO_OTHER_FORMAT
    }

    private static final List<String> KEYS = List.of("field", "stream", "inner-first", "needs", "joins", "parts");

    /** The field with the line inside. A prefix has none. */
    public final @Nullable String field;

    /** The fields that tell one writer's lines from another's in the same file. */
    public final List<String> stream;

    /** The names that mean the inner record's field where it has one. */
    public final List<String> innerFirst;

    public final Needs needs;

    /** False if each line holds a whole record, so that no stack trace goes on in the next. */
    public final boolean joins;

    /** Whether the writer splits long lines into parts. In a field, only the last part has a line end. */
    public final boolean parts;

    EnvelopeSpec(TomlSection table, FormatEngine engine) {
        table.allowOnly(KEYS);
        field = engine.isPrefix() ? null : table.text("field");
        stream = table.texts("stream");
        innerFirst = table.texts("inner-first");
        String word = table.choice("needs", List.of("known-content", "nothing", "no-other-format"));
        needs = Needs.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_'));
        joins = table.flag("joins", true);
        parts = table.flag("parts");
    }
}
