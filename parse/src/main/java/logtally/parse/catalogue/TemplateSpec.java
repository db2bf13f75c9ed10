package logtally.parse.catalogue;

import java.util.List;
import java.util.function.Function;
import logtally.core.Failure;
import logtally.core.toml.TomlSection;
import org.jspecify.annotations.Nullable;

/** One of a format's templates. */
public final class TemplateSpec {
    static final String TEXT = "text";

    private static final List<String> KEYS = List.of(
            TEXT, "syntax", "escapes", "extra-fields", "may-end-after", "detect", "opens-any-record", "dotted-logger");

    public final String text;

    /** Empty for a text that was pasted from a program's config, and that shows by itself whose it is. */
    public final String syntax;

    /** Whether values have backslash escapes. A pasted text says that itself. */
    public final boolean escapes;

    /** Whether a line may have further fields at its end. */
    public final boolean extraFields;

    /** Whether those may hold quotes. If not, a quote there shows that an earlier value has one of its own. */
    public final boolean extraQuotes;
    /** A line may end after this field, or after any later one. */
    public final @Nullable String mayEndAfter;

    /** False if a line that fits says nothing for the format, as one of {@code combined} does for Traefik's. */
    public final boolean detect;

    /** Whether a line that opens like this starts a record in an application's log of any layout. */
    public final boolean opensAnyRecord;

    /** Whether only the dots in its loggers' names tell them from a message's first word, or from a thread. */
    public final boolean dottedLogger;

    private final TomlSection table;

    TemplateSpec(TomlSection table, TomlSection format) {
        this.table = table.allowOnly(KEYS);
        text = table.text(TEXT);
        TomlSection ofSyntax = table.has("syntax") ? table : format;
        syntax = ofSyntax.has("syntax") ? ofSyntax.choice("syntax", List.of("fields", "haproxy", "log4j")) : "";
        escapes = table.flag("escapes", format.flag("escapes", true));
        extraFields = table.flag("extra-fields", format.flag("extra-fields"));
        extraQuotes = format.flag("extra-quotes", true);
        mayEndAfter = table.optionalText("may-end-after");
        detect = table.flag("detect", true);
        opensAnyRecord = table.flag("opens-any-record");
        dottedLogger = table.flag("dotted-logger");
    }

    /** What a syntax makes of the text. If it refuses it, the message gains the template's place. */
    public <T> T compile(Function<TemplateSpec, T> syntax) {
        try {
            return syntax.apply(this);
        } catch (Failure refused) {
            throw table.wrong(TEXT, refused);
        }
    }
}
