package logtally.parse.catalogue;

import java.util.List;
import java.util.Objects;
import logtally.core.Failure;
import logtally.core.toml.TomlSection;

/** A record of a format, with the values that some names must have in it. */
public final class Sample {
    static final String LINE = "line";

    /** It may have several lines: a header and a row, or a message and its stack trace. */
    public final String text;

    /** Who writes such lines, where the format has several writers; otherwise empty. */
    public final String about;

    /** The value that each field must have. */
    public final TomlSection expect;

    private final TomlSection table;

    Sample(TomlSection table) {
        this.table = table.allowOnly(List.of(LINE, "about", "expect"));
        text = table.text(LINE);
        about = Objects.requireNonNullElse(table.optionalText("about"), "");
        expect = table.has("expect") ? table.table("expect").flattened() : new TomlSection(table.place);
    }

    public Failure wrong(String fault) {
        return table.wrong(LINE, fault);
    }
}
