package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The tables that a terminal gets for results that rank no keys. */
class TerminalTablesTest {
    private static final String LOG = """
            ts=2025-03-10T10:00:00Z user=a bytes=5
            ts=2025-03-10T10:00:30Z user=b bytes=7
            ts=2025-03-10T10:02:00Z user=a bytes=1
            ts=2025-03-11T10:00:00Z user=a bytes=2
            ts=2025-03-11T10:00:00Z user=c bytes=2
            ts=2025-03-12T10:00:00Z user=c bytes=2
            """;

    private static String table(String log, String words) {
        CommandResult result = CommandResult.on("1", log, words.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    @Test
    void aTimelineHasBarsAndShowsItsEmptyPeriods() {
        assertThat(table(LOG, "--per minute -m sum:bytes --until 2025-03-10T10:02"))
                .isEqualTo("""
                minute            count  sum_bytes
                ──────────────────────────────────────────────────────────────────
                2025-03-10T10:00      2         12  ██████████████████████████████
                2025-03-10T10:01      0          -
                2025-03-10T10:02      1          1  ███████████████
                """);
    }

    /** The widths are fixed after a thousand rows, and the rest are streamed. */
    @Test
    void aLongTimelineKeepsItsColumns() {
        assertThat(table(LOG, "--per minute").lines().skip(2))
                .hasSize(2 * 24 * 60 + 1)
                .allMatch(row -> row.matches("2025-03-\\d\\dT\\d\\d:\\d\\d {6}(0|1  █{15}|2  █{30})"));
    }

    @Test
    void cohortsAreATriangle() {
        assertThat(table(LOG, "--cohorts user --per day")).isEqualTo("""
                cohort      size        +1      +2
                ──────────────────────────────────
                2025-03-10     2   1 (50%)  0 (0%)
                2025-03-11     1  1 (100%)
                """);
    }

    @Test
    void overlapsHaveARowForEachPair() {
        assertThat(table(LOG, "--overlap user --per day --until 2025-03-11")).isEqualTo("""
                set_a       set_b       size_a  size_b  intersection  union
                ───────────────────────────────────────────────────────────
                2025-03-10  2025-03-11       2       2             1      3
                """);
    }

    @Test
    void anEmptyTableSaysSo() {
        assertThat(table(LOG, "--overlap user --per month")).isEqualTo("no pair of sets\n");
        assertThat(table(LOG, "--cohorts user --per day --since 2026-01-01")).isEqualTo("no values were counted\n");
    }

    @Test
    void whyShowsItsRatesAsPercentages() {
        String log =
                "host=a status=500\n".repeat(90) + "host=a status=200\n".repeat(10) + "host=b status=200\n".repeat(900);

        assertThat(table(log, "why status>=500")).isEqualTo("""
                #  matched  lines   share   rate  rate_outside  where
                ──────────────────────────────────────────────────────
                1       90    100  100.0%  90.0%          0.0%  host=a
                90 of 1000 records meet the condition
                """);
    }
}
