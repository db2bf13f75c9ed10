package logtally.web.page;

import logtally.core.Printable;
import logtally.nightly.query.History;
import org.jspecify.annotations.Nullable;

/** A view that only {@code logtally serve} has. Its template reads the fields of the subclass. */
public abstract class ServedPage {
    final Templates template;
    final Frame frame;

    ServedPage(Templates template, History history, String title) {
        this.template = template;
        frame = new Frame(history, /* live= */ true, title, "", null);
    }

    /** Says why a request has no answer, below the form that it came from, if any. */
    public static ServedPage refusal(History history, String title, String reason, @Nullable Form form) {
        return new Refusal(history, title, reason, form);
    }

    static final class Refusal extends ServedPage {
        final String reason;
        final @Nullable Form form;

        Refusal(History history, String title, String reason, @Nullable Form form) {
            super(Templates.REFUSAL, history, title);
            this.form = form;
            this.reason = Printable.of(reason);
        }
    }
}
