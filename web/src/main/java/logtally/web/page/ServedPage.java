package logtally.report.page;

import logtally.core.Printable;

/** A view that only {@code logtally serve} has. Its template reads the fields of the subclass. */
public abstract class ServedPage {
    final Templates template;
    final Frame frame;

    ServedPage(Templates template, History history, String title) {
        this.template = template;
        frame = new Frame(history, /* live= */ true, title, "", null);
    }

    /** Says why a request has no answer. */
    public static ServedPage refusal(History history, String title, String reason) {
        return new Refusal(history, title, reason);
    }

    static final class Refusal extends ServedPage {
        final String reason;

        Refusal(History history, String title, String reason) {
            super(Templates.REFUSAL, history, title);
            this.reason = Printable.of(reason);
        }
    }
}
