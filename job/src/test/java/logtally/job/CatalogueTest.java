package logtally.job;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import logtally.core.input.Reading;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.FormatEngine;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.catalogue.Sample;
import logtally.parse.spi.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogueTest {
    private static final Path FILES =
            Path.of(System.getProperty("logtally.checkout"), "parse/src/main/resources/logtally/parse/catalogue");

    static List<String> names() {
        return Catalogue.BUILT_IN.all().stream().map(spec -> spec.name).toList();
    }

    @Test
    void theIndexListsEveryFile() throws IOException {
        try (Stream<Path> files = Files.list(FILES)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".toml")))
                    .containsExactlyInAnyOrderElementsOf(
                            names().stream().map(name -> name + ".toml").toList());
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachSampleHoldsAmongAllFormats(String name) {
        FormatSpec spec = Catalogue.fileOf(name);
        assertThat(spec.about()).isNotEmpty();
        assertThat(spec.samples()).isNotEmpty();
        List<String> seen = new ArrayList<>();
        for (Sample sample : spec.samples()) {
            Dialect dialect = SampleCheck.check(
                    sample,
                    spec.engine() == FormatEngine.HIVE || spec.engine() == FormatEngine.TABLE ? name : null,
                    Reading.DEFAULT);
            seen.add(dialect.format);
            dialect.envelopes.forEach(envelope -> seen.add(envelope.label));
            if (spec.telling == null && !spec.isEnvelope() && !spec.isHeld && !dialect.isEnveloped()) {
                assertThat(dialect.label).as(sample.text).isEqualTo(name);
            }
        }
        if (spec.isEnvelope()) {
            assertThat(seen).contains(name);
        }
    }

    /** What {@code logtally formats NAME} prints can be put among the user's formats as it is. */
    @ParameterizedTest
    @MethodSource("names")
    void aCopyServesAsAFormatOfTheUsers(String name) {
        FormatSpec copy = new FormatSpec(Catalogue.fileOf(name).table, FormatSpec.Origin.USER).checked();
        Reading reading = Reading.DEFAULT.withFormats(List.of(copy.compiled().toBase64()));

        SampleCheck.check(copy, reading);

        assertThat(requireNonNull(Catalogue.of(reading).find(name)).origin).isEqualTo(FormatSpec.Origin.USER);
    }
}
