package logtally.cli;

import static logtally.cli.Tables.answer;
import static logtally.cli.Tables.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A question reads only the columns and the row groups that it needs, and never counts otherwise for that. */
class RowGroupsTest {
    private static final byte[] NAN = Tables.littleEndian(Double.doubleToLongBits(Double.NaN));
    private static final Map<String, Consumer<ColumnMetaData>> FAULTS = Map.of(
            "none",
            chunk -> {},
            "missing",
            ColumnMetaData::unsetStatistics,
            "no greatest",
            chunk -> chunk.statistics.unsetMax_value(),
            "no count of nulls",
            chunk -> chunk.statistics.unsetNull_count(),
            "NaN",
            RowGroupsTest::spoilDoubles,
            "truncated",
            RowGroupsTest::truncateTexts);

    private static final List<String> COMPARISONS = List.of("""
            seq<60 seq<=60 seq>179 seq>=179 seq=119 seq!=0 seq=120.0 seq·in·5,200 seq·in·50..70 seq·not·in·0..59
            code=200 code!=200 code>200 code=- code·in·404,502 code·in·5xx code~^4
            zone=ay zone=bx zone=dy zone=d zone!=ax zone·in·ax,dy zone~y note=zz note=- note=note·100
            cost<0 cost=0.10 cost>123456789012345678.9 load>1000 load<0.001 load=NaN load=12
            cached=true due=1969-12-31 req.page=/u/2 req.peer.port>0 tags.0=a hour=23 twice>400
            """.split("\\s+"));

    @TempDir
    Path directory;

    private static void spoilDoubles(ColumnMetaData chunk) {
        if (chunk.type == Type.DOUBLE) {
            chunk.statistics.setMax_value(NAN);
        }
    }

    private static void truncateTexts(ColumnMetaData chunk) {
        if (chunk.type == Type.BYTE_ARRAY && chunk.statistics.isSetMin_value()) {
            byte[] least = chunk.statistics.getMin_value();
            chunk.statistics.setMin_value(Arrays.copyOf(least, Math.min(1, least.length)));
            chunk.statistics.setMax_value(Arrays.copyOf(chunk.statistics.getMax_value(), 1));
        }
    }

    private static Stream<ColumnMetaData> chunksOf(FileMetaData footer, int fromGroup, int toGroup) {
        return footer.row_groups.subList(fromGroup, toGroup).stream()
                .flatMap(group -> group.columns.stream())
                .map(chunk -> chunk.meta_data);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "missing", "no greatest", "no count of nulls", "NaN", "truncated"})
    void noStatisticDropsARow(String fault) throws IOException {
        Path file = Tables.copyWithFooter(
                Tables.PARQUET, footer -> chunksOf(footer, 0, 4).forEach(FAULTS.get(fault)), directory.resolve("a"));
        assertFiltersAsJson(file, new Random(fault.hashCode()));
    }

    @Test
    void norDoesOneOfOrc() throws IOException {
        assertFiltersAsJson(Tables.DIRECTORY.resolve("rows-pyarrow-zstd.orc"), new Random(1));
    }

    private void assertFiltersAsJson(Path table, Random random) throws IOException {
        for (String comparison : COMPARISONS) {
            assertCountsAsJson("--where " + comparison, table);
        }
        for (int round = 0; round < 15; round++) {
            String either = COMPARISONS.get(random.nextInt(COMPARISONS.size()))
                    + List.of("·or·", "·and·", "·and·not·", "·or·not·").get(random.nextInt(4))
                    + COMPARISONS.get(random.nextInt(COMPARISONS.size()));
            assertCountsAsJson("--where " + either, table);
            // Row groups change at the even hours, and Berlin's clocks go forward at 01:00.
            String bound = List.of("29T21:58", "29T22:00", "30T00:00", "30T01:58", "30T03:00", "30T03:58")
                    .get(random.nextInt(6));
            String clock = List.of("", "Z", "+02:00", " --tz Europe/Berlin", " --tz -02:00")
                    .get(random.nextInt(5));
            assertCountsAsJson((random.nextBoolean() ? "--since" : "--until") + " 2025-03-" + bound + clock, table);
        }
    }

    private void assertCountsAsJson(String filter, Path table) throws IOException {
        assertThat(accounted(filter, table)).as(filter).isEqualTo(accounted(filter, Tables.AS_JSON));
    }

    /** The answer, and what became of the rows. */
    private String accounted(String filter, Path input) throws IOException {
        Path summary = directory.resolve("summary.json");
        String answer = answer("--let twice=seq*2 -m count,sum:seq " + filter, "--summary", summary, input);
        List<String> fates = Pattern.compile("\"(lines|counted|filtered|rejected)\": ?\\d+")
                .matcher(Files.readString(summary))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(fates).isNotEmpty();
        return answer + fates;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            --until 2025-03-30T01:59                    => true
            --until 2025-03-30T02:00                    => false
            --where seq<180                             => true
            --where seq<=180                            => false
            --where seq=7·or·seq·in·70,170              => true
            --where seq<9·or·code=404                   => false
            --where seq<9·and·code=200                  => true
            --where zone=cx                             => true
            --alias n=seq --where n<180                 => true
            --let seq=seq-100 --where seq<100           => false
            """)
    void theLastGroupIsPassedOverWhereItsStatisticsAllow(String filter, boolean isPassedOver) throws IOException {
        Path file = Files.copy(Tables.PARQUET, directory.resolve("a"));
        // Detection reads the first 64 KiB of rows, so the groups before the last are listed twice.
        Tables.ruin(file, chunksOf(Tables.footerOf(file), 3, 4));
        Tables.copyWithFooter(
                file, footer -> footer.row_groups.addAll(0, List.copyOf(footer.row_groups.subList(0, 3))), file);

        CommandResult result = run("-f zone " + filter, file);
        assertThat(result.status()).as(result.err()).isEqualTo(isPassedOver ? 0 : 1);
    }

    @Test
    void otherColumnsAndOtherDirectoriesAreNotRead() throws IOException {
        Path lake = directory.resolve("lake");
        answer("export -w 1 -o", lake, CommandResult.EXAMPLE);
        for (Path file : Tables.filesUnder(lake)) {
            boolean isAsked = file.toString().contains("day=2025-03-10");
            Tables.ruin(
                    file,
                    chunksOf(Tables.footerOf(file), 0, 1)
                            .filter(chunk -> !isAsked || chunk.path_in_schema.contains("agent")));
        }
        String expected = answer("-f path --since 2025-03-10 --until 2025-03-10", CommandResult.EXAMPLE);

        assertThat(answer("-f path --since 2025-03-10 --until 2025-03-10", lake))
                .isEqualTo(expected);
        assertThat(answer("-f path --where dir.day=2025-03-10", lake)).isEqualTo(expected);
        assertThat(run("-f agent --where dir.day=2025-03-10", lake).err()).contains("is damaged");
    }
}
