package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.query.Parsing;
import logtally.core.query.SideFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GeoDatabaseTest {
    private final Path directory;

    GeoDatabaseTest(@TempDir Path directory) {
        this.directory = directory;
    }

    private Parsing.Builder with(byte[] database) throws IOException {
        Parsing.Builder parsing = new Parsing.Builder();
        parsing.geoips.add(SideFile.of(Files.write(directory.resolve("geo.mmdb"), database)));
        return parsing;
    }

    @Test
    void theFixtureIsWhatTheWriterMakes() throws IOException {
        assertThat(TinyMaxMind.class.getResourceAsStream("/tiny-city.mmdb")).hasBinaryContent(TinyMaxMind.cities());
    }

    @Test
    void findsPlaces() throws IOException {
        Parsing.Builder parsing = with(TinyMaxMind.cities());
        List<Deriving> parts = Stream.of("country", "region", "city")
                .map(name -> new Deriving(parsing, name))
                .toList();
        assertThat(Stream.of(
                                "192.0.2.1",
                                "192.0.2.200:443",
                                "::ffff:198.51.100.1",
                                "203.0.113.9",
                                "[2001:db8::1]",
                                "10.0.0.1",
                                "localhost")
                        .map(client ->
                                parts.stream().map(part -> part.from(client)).collect(joining(" "))))
                .containsExactly(
                        "US WA Seattle",
                        "US OR Portland",
                        "SE E Linköping",
                        "NZ - -",
                        "GB ENG London",
                        "- - -",
                        "- - -");
    }

    @Test
    void anIpv4DatabaseKnowsNoIpv6Client() throws IOException {
        byte[] database = new TinyMaxMind("Four-City", 4)
                .add("32.1.0.0/16", TinyMaxMind.place("US", "WA", "Seattle"))
                .toBytes();
        Deriving country = new Deriving(with(database), "country");
        assertThat(country.from("32.1.13.184")).isEqualTo("US");
        assertThat(country.from("2001:db8::")).isEqualTo("-");
    }

    @Test
    void aCountryDatabaseHasNoCities() throws IOException {
        DerivedFields fields = Deriving.fields(with(new TinyMaxMind("GeoLite2-Country", 6).toBytes()));
        assertThat(fields.names()).contains("country").doesNotContain("region", "city");
        assertThat(fields.advice("city")).contains("City database");
    }

    @Test
    void anAsnDatabaseAddsToACityDatabase() throws IOException {
        byte[] owners = new TinyMaxMind("GeoLite2-ASN", 6)
                .add(
                        "192.0.2.0/24",
                        Map.of("autonomous_system_number", 64496, "autonomous_system_organization", "Fern"))
                .toBytes();
        Parsing.Builder parsing = with(owners);
        assertThat(Deriving.fields(parsing).advice("city")).contains("City database");
        parsing.geoips.add(SideFile.of(Files.write(directory.resolve("city.mmdb"), TinyMaxMind.cities())));
        assertThat(Stream.of("asn", "org", "city").map(name -> new Deriving(parsing, name).from("192.0.2.1")))
                .containsExactly("64496", "Fern", "Seattle");
        assertThat(new Deriving(parsing, "asn").from("198.51.100.1")).isEqualTo("-");
        assertThat(Deriving.fields(with(TinyMaxMind.cities())).advice("org")).contains("ASN database");
    }

    @Test
    void refusesOtherFiles() throws IOException {
        byte[] whole = TinyMaxMind.cities();
        for (byte[] file :
                List.of(new byte[0], "client,country\n".getBytes(UTF_8), Arrays.copyOf(whole, whole.length - 20))) {
            assertThatThrownBy(() -> Deriving.fields(with(file)))
                    .hasMessageContaining("geo.mmdb is not a MaxMind database");
        }
        assertThatThrownBy(() -> Deriving.fields(with(new TinyMaxMind("GeoIP2-Domain", 6).toBytes())))
                .hasMessageContaining("GeoIP2-Domain, which holds no places");
    }

    static Stream<Arguments> otherLayouts() {
        return Stream.of(
                arguments(Map.of("country_code", "US"), "country=US"),
                arguments(
                        Map.of("country_code", "US", "asn", "AS64496", "as_name", "Fern"),
                        "country=US asn=64496 org=Fern"),
                arguments(Map.of("country", "US", "country_name", "United States"), "country=US"),
                arguments(Map.of("country", "United States", "country_code", "US"), "country=US"),
                arguments(
                        Map.of("country_code", "US", "state1", "Oregon", "city", ""),
                        "country=US region=Oregon city=-"),
                arguments(
                        Map.of("country", "US", "region", "Oregon", "region_code", "OR", "city", "Bend"),
                        "country=US region=OR city=Bend"),
                arguments(
                        Map.of(
                                "country",
                                Map.of("iso_code", "US"),
                                "subdivisions",
                                List.of(Map.of("names", Map.of("en", "Oregon")))),
                        "country=US region=Oregon city=-"));
    }

    @ParameterizedTest
    @MethodSource
    void otherLayouts(Map<String, Object> record, String places) throws IOException {
        Parsing.Builder parsing = with(new TinyMaxMind("other", 6)
                .add("10.0.0.0/8", Map.of("continent", "EU"))
                .add("192.0.2.0/24", record)
                .toBytes());
        assertThat(Stream.of("country", "region", "city", "asn", "org")
                        .filter(Deriving.fields(parsing).names()::contains)
                        .map(name -> name + "=" + new Deriving(parsing, name).from("192.0.2.1"))
                        .collect(joining(" ")))
                .isEqualTo(places);
        assertThat(new Deriving(parsing, "country").from("10.0.0.1")).isEqualTo("-");
    }

    @Test
    void anUnknownLayoutIsRefusedByName() throws IOException {
        byte[] database = new TinyMaxMind("homemade", 6)
                .add("192.0.2.0/24", Map.of("country", "Sweden"))
                .toBytes();
        assertThatThrownBy(() -> Deriving.fields(with(database)))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("geo.mmdb is of the type homemade, whose records hold [country] and no");
    }
}
