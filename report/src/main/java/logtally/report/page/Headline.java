package logtally.report.page;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The totals that open a page. */
enum Headline {
    REQUESTS("Requests", Unit.PLAIN),
    BYTES("Bytes", Unit.BYTES),
    CLIENTS("Unique clients", Unit.ESTIMATE);

    final Unit unit;
    private final String label;

    Headline(String label, Unit unit) {
        this.label = label;
        this.unit = unit;
    }

    /** The lines of a log that has neither bytes nor clients are no requests. */
    String label(DayFacts facts) {
        return this == REQUESTS && facts.bytes == null && facts.clients == null ? "Lines" : label;
    }

    /** Null if the day or this total is not known. */
    @Nullable
    BigDecimal of(@Nullable DayFacts facts) {
        if (facts == null) {
            return null;
        }
        switch (this) {
            case REQUESTS:
                return BigDecimal.valueOf(facts.requests);
            case BYTES:
                return facts.bytes;
            default:
                return facts.clients == null ? null : BigDecimal.valueOf(facts.clients);
        }
    }
}
