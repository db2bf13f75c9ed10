package logtally.parse.app;

import org.jspecify.annotations.Nullable;

/** A known way to write the first line of a record. */
final class Layout {
    /** Of the {@link LogFormat} that it belongs to. */
    final String format;
    /** In log4j's language. Here {@code %p{A B}} lists the levels, and a bare {@code %d} is any usual stamp. */
    final String pattern;

    final String sample;
    /** Only the dots in its loggers' names tell them from a message's first word, or from a thread. */
    final boolean needsDots;

    private volatile @Nullable LinePattern parsed;

    Layout(String format, String pattern, String sample, boolean needsDots) {
        this.format = format;
        this.pattern = pattern;
        this.sample = sample;
        this.needsDots = needsDots;
    }

    /** Shared, so not to be changed. */
    LinePattern parsed() {
        LinePattern known = parsed;
        if (known == null) {
            known = LinePattern.of(pattern);
            parsed = known;
        }
        return known;
    }
}
