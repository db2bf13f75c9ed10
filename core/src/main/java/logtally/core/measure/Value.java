package logtally.core.measure;

import logtally.core.bytes.Span;

/** What one line gives one measure. Which part is filled depends on the {@link MeasureKind.Input}. */
public final class Value {
    public final Decimal number = new Decimal();

    /** Stands for a text, and is never 0. */
    public long textHash;

    public void setText(Span text) {
        textHash = Uniques.hashOf(text);
    }
}
