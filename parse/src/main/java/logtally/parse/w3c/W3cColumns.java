package logtally.parse.w3c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.Printable;
import logtally.parse.field.AgentField;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** The fields that one {@code #Fields} line declares, by their names in any case. */
final class W3cColumns {

    final List<String> declared;
    private final W3cCells cells;
    private final List<Field> numbered = new ArrayList<>();
    private final Map<String, Field> byLowerCase = new HashMap<>();

    W3cColumns(List<String> declared) {
        this.declared = declared;
        cells = new W3cCells(declared.size());
        for (String name : declared) {
            String key = name.toLowerCase(Locale.ROOT);
            Field field = key.equals("cs(user-agent)") ? agent(numbered.size()) : cells.field(numbered.size());
            numbered.add(field);
            byLowerCase.putIfAbsent(key, field);
        }
    }

    /** CloudFront, and any server that can write a space as it is, means a plus by a plus. */
    private Field agent(int index) {
        boolean cloudFront = isCloudFront();
        return new AgentField(cells.field(index), () -> !cloudFront && cells.endsAtSpace(index));
    }

    private boolean isCloudFront() {
        for (String name : declared) {
            if (name.toLowerCase(Locale.ROOT).startsWith("x-edge-")) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Field field(String name) {
        int index = Values.indexNumbered(name);
        if (index >= 0) {
            return index < numbered.size() ? numbered.get(index) : null;
        }
        return byLowerCase.get(name.toLowerCase(Locale.ROOT));
    }

    boolean split(byte[] bytes, int from, int to) {
        return cells.split(bytes, from, to);
    }

    String fault() {
        if (declared.isEmpty()) {
            return "no #Fields line stands before it";
        }
        return cells.found() < declared.size()
                ? "the line ends before " + Printable.of(declared.get(cells.found())) + ", which #Fields declares"
                : "text after the " + declared.size() + " fields that #Fields declares: " + cells.surplus();
    }
}
