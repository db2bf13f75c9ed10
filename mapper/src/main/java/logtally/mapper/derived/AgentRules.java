package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ua_parser.Device;
import ua_parser.DeviceParser;
import ua_parser.OS;
import ua_parser.OSParser;
import ua_parser.UserAgent;
import ua_parser.UserAgentParser;

/**
 * uap-java's rules for one {@link AgentPart}, with the answers of its {@code Parser}. That reads and compiles all 1,200
 * rules and tries each in turn; here a rule is compiled and tried only for an agent that holds a word which it needs.
 * Thread-safe.
 */
final class AgentRules {
    private static final String OTHER = "Other";
    private static final int TRIGRAM_BITS = 12;

    private final AgentPart part;
    private final List<Rule> rules = new ArrayList<>();

    AgentRules(AgentPart part) {
        this.part = part;
        for (Map<String, String> config : configsOf(part)) {
            rules.add(new Rule(config));
        }
    }

    /** Each line of the file is a comment, a section's name or {@code key: 'value'}. SnakeYAML takes 0.3 s over it. */
    static List<Map<String, String>> configsOf(AgentPart part) {
        String yaml = readRules();
        List<Map<String, String>> configs = new ArrayList<>();
        int at = yaml.indexOf('\n', yaml.indexOf(part.section + ":")) + 1;
        for (int end; (end = yaml.indexOf('\n', at)) >= 0 && !Character.isLetter(yaml.charAt(at)); at = end + 1) {
            String line = yaml.substring(at, end).strip();
            if (line.startsWith("- ")) {
                configs.add(new HashMap<>());
                line = line.substring("- ".length());
            }
            if (!line.isEmpty() && !line.startsWith("#")) {
                String value = line.substring(line.indexOf('\'') + 1, line.length() - 1);
                configs.get(configs.size() - 1).put(line.substring(0, line.indexOf(':')), value);
            }
        }
        return configs;
    }

    private static String readRules() {
        try (InputStream in = requireNonNull(UserAgent.class.getResourceAsStream("regexes.yaml"))) {
            return new String(in.readAllBytes(), UTF_8) + "\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String familyOf(String agent) {
        String lowered = agent.toLowerCase(Locale.ROOT);
        BitSet trigrams = new BitSet(1 << TRIGRAM_BITS);
        for (int at = 0; at + RequiredWords.SHORTEST <= lowered.length(); at++) {
            trigrams.set(trigram(lowered, at));
        }
        for (Rule rule : rules) {
            String family = rule.mayMatch(lowered, trigrams) ? rule.familyOf(agent) : null;
            if (family != null) {
                return family;
            }
        }
        return OTHER;
    }

    private static int trigram(String text, int at) {
        return ((text.charAt(at) * 31 + text.charAt(at + 1)) * 31 + text.charAt(at + 2)) & ((1 << TRIGRAM_BITS) - 1);
    }

    private final class Rule {
        private final Map<String, String> config;
        private final List<String> words;
        private volatile @Nullable Function<String, @Nullable String> parser;

        Rule(Map<String, String> config) {
            this.config = config;
            words = RequiredWords.of(requireNonNull(config.get("regex")));
        }

        boolean mayMatch(String lowered, BitSet trigrams) {
            for (String word : words) {
                if (trigrams.get(trigram(word, 0)) && lowered.contains(word)) {
                    return true;
                }
            }
            return words.isEmpty();
        }

        @Nullable
        String familyOf(String agent) {
            Function<String, @Nullable String> compiled = parser;
            if (compiled == null) {
                compiled = compile(List.of(config));
                parser = compiled;
            }
            return compiled.apply(agent);
        }
    }

    /** A rule may itself answer "Other", so only the library's constant for it means no match. */
    @SuppressWarnings("ReferenceEquality")
    private Function<String, @Nullable String> compile(List<Map<String, String>> config) {
        switch (part) {
            case BROWSER:
                UserAgentParser browsers = UserAgentParser.fromList(config);
                return agent -> {
                    UserAgent found = browsers.parse(agent);
                    return found == UserAgent.OTHER ? null : found.family;
                };
            case OS:
                OSParser systems = OSParser.fromList(config);
                return agent -> {
                    OS found = systems.parse(agent);
                    return found == OS.OTHER ? null : found.family;
                };
            default:
                DeviceParser devices = DeviceParser.fromList(config);
                return agent -> {
                    Device found = devices.parse(agent);
                    return found == Device.OTHER ? null : found.family;
                };
        }
    }
}
