package logtally.core.measure;

import logtally.core.bytes.Span;

/** What one line gives one measure. Which part is filled depends on the {@link MeasureKind.Input}. */
public final class Value {
    public final Decimal number = new Decimal();
    public final Span text = new Span();
}
