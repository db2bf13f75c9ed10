package logtally.parse.text;

import static org.assertj.core.api.Assertions.assertThat;

import logtally.core.bytes.Span;
import logtally.parse.spi.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackTraceTest {
    /** A bar stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            no trace of a.BException => - -
            sql|SELECT a.B|Error: none|Caused by: the weather => - -
            x|a.BException: m|\tat a.B.c(B.java:1) => a.BException a.BException
            x|java.lang.NullPointerException => java.lang.NullPointerException java.lang.NullPointerException
            x||a.B$Gone|\tat f|Caused by: c.DError: m|two|\t... 2 more|Caused by: e.F|\tat f => a.B$Gone e.F
            x|a.BException|\tat f|\tSuppressed: c.DException|\tCaused by: e.FException => a.BException a.BException
            failed: a.BException: m|\tat f|Caused by: c.DException => a.BException c.DException
            x|Exception in thread "a b" a.BError: m|\tat f => a.BError a.BError
            x|a.RemoteException(c.DException): m|\tat f => a.RemoteException a.RemoteException
            x|c.DException|\tat f|Wrapped by: a.BException|\tat f => a.BException c.DException
            x|a.BException|\tat f|c.DException|\tat f|Caused by: e.FException => a.BException a.BException
            x|Traceback (most recent call last):|  File "a.py", line 1|    b: c|KeyError: 'a' => KeyError KeyError
            Traceback (most recent call last):|  File "a.py"|shop.errors.Gone|Note: x => shop.errors.Gone shop.errors.Gone
            x|Traceback (most recent call last):|  File|A: m||The above exception was the direct cause of the following exception:||Traceback (most recent call last):|  File|B => B A
            x|Traceback (most recent call last):|  File|A||During handling of the above exception, another exception occurred:||Traceback (most recent call last):|  File|B: m => B A
            x|Traceback (most recent call last):|  File|A|Traceback (most recent call last):|  File|B => A A
            """)
    void theClassesAreFoundWithEitherLineEnd(String record, String classes) {
        assertThat(classesOf(record.replace("|", "\n"), true)).isEqualTo(classes);
        assertThat(classesOf(record.replace("|", "\r\n"), true)).isEqualTo(classes);
    }

    @Test
    void aFieldMayHoldJustTheTrace() {
        assertThat(classesOf("a.B: m\n\tat f\nCaused by: c.D", false)).isEqualTo("a.B c.D");
        assertThat(classesOf("", false)).isEqualTo("- -");
        assertThat(classesOf("  + Exception Group Traceback (most recent call last):\n  |   File\n  | Group: m", false))
                .isEqualTo("Group Group");
    }

    private static String classesOf(String text, boolean opensWithLogLine) {
        Field field = new Field();
        field.value.set(Span.of(text));
        return StackTrace.exception(field, opensWithLogLine).text() + " "
                + StackTrace.rootCause(field, opensWithLogLine).text();
    }
}
