package logtally.mapper.derived;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;
import ua_parser.Client;
import ua_parser.Parser;

class AgentPartTest {
    private static final String CHROME =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/124.0.0.0 Safari/537.36";
    private static final List<String> PIECES =
            List.of(("Mozilla/5.0 (|Linux; |Android 13; |SM-G991B |Pixel 7 |Build/TQ3A) |"
                            + "iPhone; CPU iPhone OS 17_4 like Mac OS X) |iPad; |Windows NT 6.1; |X11; Ubuntu; |CrOS x86_64 1.2.3) |"
                            + "Macintosh; Intel Mac OS X 10_15_7) |AppleWebKit/537.36 |Version/17.4 |Mobile/15E148 |Safari/604.1 |"
                            + "Chrome/99.0.1.2 |Edg/120.0 |OPR/77.0.1 |Firefox/125.0 |MSIE 9.0; |Trident/7.0; |curl/8.5.0 |"
                            + "Googlebot/2.1; |FernSpider/1.0 |SamsungBrowser/23.0 |HUAWEI P30 |Nokia6230/2.0 |SmartTV; |; wv) |"
                            + "CFNetwork/1.0 Darwin/22.1.0 |[FBAN/FBIOS;FBAV/400.0.0] |$1 |\\ |é ")
                    .split("\\|", -1));

    private static String parts(String agent) {
        return new Deriving("browser").from(agent) + "|" + new Deriving("os").from(agent) + "|"
                + new Deriving("device").from(agent);
    }

    @Test
    void namesTheFamilies() {
        assertThat(parts(CHROME)).isEqualTo("Chrome|Windows|Other");
        assertThat(parts("Mozilla/5.0 (compatible; Googlebot/2.1)")).isEqualTo("Googlebot|Other|Spider");
        assertThat(parts("Fern")).isEqualTo("Other|Other|Other");
        assertThat(parts("-")).isEqualTo("-|-|-");
        assertThat(parts("")).isEqualTo("-|-|-");
    }

    @Test
    void answersAsTheLibrarysOwnParser() {
        Parser plain = new Parser();
        List<AgentRules> rules =
                Stream.of(AgentPart.values()).map(AgentRules::new).toList();
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            StringBuilder agent = new StringBuilder();
            for (int left = 1 + random.nextInt(7); left > 0; left--) {
                agent.append(PIECES.get(random.nextInt(PIECES.size())));
            }
            Client client = plain.parse(agent.toString());
            assertThat(rules.stream().map(part -> part.familyOf(agent.toString())))
                    .as(agent.toString())
                    .containsExactly(client.userAgent.family, client.os.family, client.device.family);
        }
    }

    @Test
    void readsTheRulesAsAYamlParserDoes() {
        Map<String, Object> sections = new Yaml().load(Parser.class.getResourceAsStream("regexes.yaml"));
        for (AgentPart part : AgentPart.values()) {
            assertThat(AgentRules.configsOf(part)).isNotEmpty().isEqualTo(sections.get(part.section));
        }
    }

    @Test
    void seesOnlyTheStartOfALongAgent() {
        assertThat(parts(CHROME + "; a".repeat(300_000) + " Googlebot/2.1")).isEqualTo("Chrome|Windows|Other");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            (Fern)/(\\d+)\\.x         # fern
            (?:Oak|Ferns?) \\d        # oak,fern
            (Oak|)Leaf(?:Green)?      # leaf
            Oak{0,2}[Leaf\\]]+ab      # ''
            Chrome/.{0,9}Elm\\.       # elm.
            Oak|\\d+                  # ''
            """)
    void findsTheWordsThatAPatternNeeds(String regex, String words) {
        assertThat(String.join(",", RequiredWords.of(regex))).isEqualTo(words);
    }
}
