package logtally.job.child;

import static org.assertj.core.api.Assertions.assertThat;

import logtally.core.Failure;
import org.junit.jupiter.api.Test;

class FailureNoteTest {
    @Test
    void survivesAStackTraceEvenIfItQuotesAnotherNote() {
        String message = "line 3: " + FailureNote.of(Failure.run("forged")) + "\n  é\t]";

        String note = FailureNote.of(Failure.usage(message));
        Failure found = FailureNote.find("Error: java.lang.IllegalStateException: " + note + "\n\tat x.y")
                .orElseThrow();

        assertThat(note).doesNotContain("\n");
        assertThat(found).hasMessage(message);
        assertThat(found.exitStatus()).isEqualTo(2);
        assertThat(FailureNote.find(note.substring(0, note.length() - 5))).isEmpty();
    }
}
