package logtally.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** More sets than one word has bits for, and more members than one chunk holds. */
class LargeSetsTest {
    private static final int SETS = 70;
    private static final int SIZE = 1000;
    private static final int STEP = 400;
    private static final String QUESTION = "--overlap 2 --by 1";

    /** Each set is a range of numbers, which starts {@link #STEP} after the one before. */
    private static final String LOG = IntStream.range(0, SETS * SIZE)
            .mapToObj(n -> "s" + (100 + n % SETS) + " " + "member".repeat(4) + (n % SETS * STEP + n / SETS) + "\n")
            .collect(joining());

    private static String expected() {
        StringBuilder rows = new StringBuilder();
        for (int a = 0; a < SETS; a++) {
            for (int b = a + 1; b < SETS; b++) {
                int both = Math.max(0, SIZE - (b - a) * STEP);
                rows.append(String.format(
                        Locale.ROOT, "s%d s%d %d %d %d %d\n", 100 + a, 100 + b, SIZE, SIZE, both, 2 * SIZE - both));
            }
        }
        return rows.toString();
    }

    private static String run(String stdin, String words) {
        CommandResult result = CommandResult.with(stdin, words.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-w 1", "-w 1 --memory 1m"})
    void threadsCountEveryOverlapInMemoryOrOnDisk(String way) {
        assertThat(run(LOG, QUESTION + " " + way)).isEqualTo(expected());
    }

    @Test
    void soDoTheStagesOfAJob() {
        String sorted = run(LOG, "map " + QUESTION).lines().sorted().collect(joining("\n", "", "\n"));

        assertThat(run(sorted, "reduce " + QUESTION)).isEqualTo(expected());
    }
}
