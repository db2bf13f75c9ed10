package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.parse.spi.Field;

/** {@code browser}, {@code os} and {@code device}: the families that uap-java finds in a user agent. */
enum AgentPart {
    BROWSER("user_agent_parsers"),
    OS("os_parsers"),
    DEVICE("device_parsers");

    /** The patterns backtrack, so they see only this much of an agent. Real ones are shorter. */
    static final int MAX_AGENT_BYTES = 512;

    private static final long MAX_KNOWN_BYTES = 16 << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 180;

    /** The parts of each agent that have been asked for. All threads share it, behind their smaller memos. */
    private static final Map<String, Map<AgentPart, String>> KNOWN = new ConcurrentHashMap<>();

    private static final AtomicLong KNOWN_BYTES = new AtomicLong();
    private static final Map<AgentPart, AgentRules> RULES = new ConcurrentHashMap<>();

    /** The section of uap-core's {@code regexes.yaml} that has this part's rules. */
    final String section;

    AgentPart(String section) {
        this.section = section;
    }

    Field field(Field agent) {
        return new MemoizedField(agent, this::append);
    }

    private boolean append(Span agent, ByteBuilder out) {
        if (!Field.hasValue(agent)) {
            return false;
        }
        String text = new String(agent.bytes, agent.from, Math.min(agent.length(), MAX_AGENT_BYTES), UTF_8);
        Map<AgentPart, String> parts = KNOWN.computeIfAbsent(text, AgentPart::newEntry);
        synchronized (parts) {
            out.append(parts.computeIfAbsent(
                    this, part -> RULES.computeIfAbsent(part, AgentRules::new).familyOf(text)));
        }
        if (KNOWN_BYTES.get() > MAX_KNOWN_BYTES) {
            KNOWN_BYTES.set(0);
            KNOWN.clear();
        }
        return true;
    }

    private static Map<AgentPart, String> newEntry(String agent) {
        KNOWN_BYTES.addAndGet(agent.length() + ENTRY_OVERHEAD_BYTES);
        return new EnumMap<>(AgentPart.class);
    }
}
