package logtally.parse.catalogue;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import logtally.core.toml.TomlSection;
import org.jspecify.annotations.Nullable;

/** How a format holds another record: the line of another log, or JSON or pairs in its message. */
public final class EnvelopeSpec {
    /** What it takes to believe in an envelope that the lines fit. */
    public enum Needs {
        /** A format is detected inside it. */
        KNOWN_CONTENT,
        NOTHING,
        /** A format is detected inside it, and none in the lines as they are. */
        NO_OTHER_FORMAT
    }

    private static final List<String> KEYS =
            List.of("field", "holds", "stream", "inner-first", "needs", "joins", "parts", "if-null");

    /** What {@code "*"} stands for in {@code inner-first}. */
    private static final List<String> COMMON_NAMES =
            List.of(("time client user host method url protocol path query status"
                            + " bytes referer agent duration level logger thread message exception root_cause")
                    .split(" ", -1));

    /** The first of these that a record has holds the other. With none, that is what follows its own fields. */
    public final List<String> fields;
    /** The formats that the inner record may have. With none, it may have any. */
    public final List<String> holds;
    /** The fields that tell one writer's lines from another's in the same file. */
    public final List<String> stream;
    /** The names that mean the inner record's field where it has one. */
    public final Set<String> innerFirst;

    public final Needs needs;
    /** False if each line holds a whole record, so that no stack trace goes on in the next. */
    public final boolean joins;
    /** Whether the writer splits long lines into parts. In a field, only the last part has a line end. */
    public final boolean parts;
    /** What to tell the user of records in which the field is null. */
    public final @Nullable String ifNull;

    EnvelopeSpec(TomlSection table) {
        table.allowOnly(KEYS);
        fields = table.texts("field");
        holds = table.texts("holds");
        stream = table.texts("stream");
        innerFirst = new HashSet<>(table.texts("inner-first"));
        if (innerFirst.remove("*")) {
            innerFirst.addAll(COMMON_NAMES);
        }
        String word = table.choice("needs", List.of("known-content", "nothing", "no-other-format"));
        needs = holds.isEmpty() ? Needs.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_')) : Needs.NOTHING;
        joins = table.flag("joins", holds.isEmpty());
        parts = table.flag("parts");
        ifNull = table.optionalText("if-null");
    }
}
