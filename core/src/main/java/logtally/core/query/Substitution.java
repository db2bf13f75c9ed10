package logtally.core.query;

/** One {@code --sed}. */
public final class Substitution {
    public final String pattern;
    public final String template;

    public Substitution(String pattern, String template) {
        this.pattern = pattern;
        this.template = template;
    }
}
