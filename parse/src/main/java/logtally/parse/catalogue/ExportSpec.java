package logtally.parse.catalogue;

import java.util.List;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.core.toml.TomlSection;
import logtally.pattern.BytePattern;

/** An object that an export puts around its records. One with any other member is a record that holds an array. */
public final class ExportSpec {
    /** For a document that is an array of records, or records alone. */
    public static final ExportSpec NONE = new ExportSpec(List.of(), List.of(), List.of(), new TomlSection(""));

    static final String RECORDS = "records";

    /** What any API may say about a page of results. */
    private static final Set<String> PAGING = Set.of(
            "nextToken",
            "NextToken",
            "nextPageToken",
            "nextLink",
            "@odata.context",
            "@odata.nextLink",
            "@odata.count",
            "ResponseMetadata");

    /** The members that lead to the records, from the outside in. */
    public final List<String> path;

    /** Members on the way that say something of each record after them, and so are copied into it. */
    public final List<String> inherited;

    private final List<String> others;

    /** For some of the other members, a pattern of the values which say that records are missing. */
    private final TomlSection incomplete;

    private ExportSpec(List<String> path, List<String> inherited, List<String> others, TomlSection incomplete) {
        this.incomplete = incomplete;
        this.path = path;
        this.inherited = inherited;
        this.others = others;
    }

    static ExportSpec of(TomlSection table) {
        table.allowOnly(List.of(RECORDS, "copy", "beside", "incomplete"));
        return new ExportSpec(
                List.of(table.text(RECORDS).split("\\.", -1)),
                table.texts("copy"),
                table.texts("beside"),
                table.has("incomplete") ? table.table("incomplete") : NONE.incomplete);
    }

    /** Whether the value of that member of the outermost object tells if records are missing. */
    public boolean mayTellOfGap(String name) {
        return incomplete.has(name);
    }

    /** The value is as written, in JSON. */
    public boolean tellsOfGap(String name, Span value) {
        return BytePattern.compile(incomplete.text(name)).matcher().test(value.bytes, value.from, value.to);
    }

    /** Whether the outermost object may have such a member. */
    public boolean allows(String name) {
        return path.get(0).equals(name) || inherited.contains(name) || others.contains(name) || PAGING.contains(name);
    }
}
