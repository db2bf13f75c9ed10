package logtally.parse.template;

import org.jspecify.annotations.Nullable;

/** One thing that a program writes into its lines. */
public final class Variable {
    /** How likely a {@link ValueShape#TEXT} is to hold spaces, in rising order. */
    public enum Spaces {
        SELDOM,
        SOMETIMES,
        USUALLY
    }

    public static final String LOCAL_TIME = "10/Mar/2025:10:00:01 +0000";
    public static final String ISO_TIME = "2025-03-10T10:00:01+00:00";

    /** Empty if the value is passed over. */
    public String name;

    public final ValueShape shape;
    public Spaces spaces = Spaces.SELDOM;

    /** The byte that it starts with unless it is empty, by which it can be told from a variable right before it. */
    public char lead;

    /** Whether the lead is only a mark, as the {@code ?} before a query. */
    public boolean dropsLead;

    /** Whether a list of its values stands for their sum. */
    public boolean summed;

    /** Whether a dash is its way to write 0, as with Apache's {@code %b}. */
    public boolean dashIsZero;

    /** A way to write no value, besides a dash and nothing at all. */
    public @Nullable String none;

    /** For a server's stamp, an example of its spelling. */
    public String sample = "";

    /** For a server's stamp that is not in a standard spelling, its {@code java.time} pattern. */
    public @Nullable String timePattern;

    /** For the shape {@link ValueShape#ENCLOSED}. */
    public @Nullable Enclosure enclosure;

    /** For a logger: the spelling of its stamp, or the words that its level can be. */
    public String option = "";

    /** For the shape {@link ValueShape#OPTIONAL}. */
    public int groupSize;

    /** What a logger pads the value to: with spaces before it, or after it if negative. */
    public int width;

    /** Whether the value is also cut to its width. */
    public boolean fixed;

    public Variable(String name, ValueShape shape) {
        this.name = name;
        this.shape = shape;
    }

    public static Variable stamp(String name, String sample) {
        Variable stamp = new Variable(name, ValueShape.STAMP);
        stamp.sample = sample;
        return stamp;
    }

    public static Variable text(String name, Spaces spaces) {
        Variable text = new Variable(name, ValueShape.TEXT);
        text.spaces = spaces;
        return text;
    }

    public static Variable enclosed(String name, Enclosure enclosure) {
        Variable enclosed = new Variable(name, ValueShape.ENCLOSED);
        enclosed.enclosure = enclosure;
        return enclosed;
    }

    /** A query with its {@code ?}, or nothing. */
    public static Variable markedQuery(String name) {
        Variable query = new Variable(name, ValueShape.WORD);
        query.lead = '?';
        query.dropsLead = true;
        return query;
    }

    /** Whether a line may lack it, and then lacks the space after it too. */
    public boolean isOptional() {
        return enclosure != null && enclosure.optional;
    }
}
