package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logtally.core.bytes.ByteBuilder;

/** Writes small databases in the MaxMind DB format. {@code tiny-city.mmdb}, which other modules copy, is {@link #cities}. */
public final class TinyMaxMind {
    private static final int STRING = 2;
    private static final int UINT16 = 5;
    private static final int UINT32 = 6;
    private static final int MAP = 7;
    private static final int UINT64 = 9;
    private static final int ARRAY = 11;
    private static final int SEPARATOR_BYTES = 16;
    private static final int LONG_SIZE = 29;
    private static final int EMPTY = 0;

    private final String type;
    private final int ipVersion;
    /** A branch is {@link #EMPTY}, the number of a node, or the complement of an offset in {@link #data}. */
    private final List<int[]> nodes = new ArrayList<>(List.of(new int[2]));

    private final ByteBuilder data = new ByteBuilder();

    public TinyMaxMind(String type, int ipVersion) {
        this.type = type;
        this.ipVersion = ipVersion;
    }

    /** Places for the ranges that are set aside for documentation. */
    public static byte[] cities() throws IOException {
        return new TinyMaxMind("Tiny-City", 6)
                .add("192.0.2.0/25", place("US", "WA", "Seattle"))
                .add("192.0.2.128/25", place("US", "OR", "Portland"))
                .add("198.51.100.0/24", place("SE", "E", "Linköping"))
                .add("203.0.113.0/24", Map.of("country", Map.of("iso_code", "NZ")))
                .add("2001:db8::/32", place("GB", "ENG", "London"))
                .toBytes();
    }

    public static Map<String, Object> place(String country, String region, String city) {
        return Map.of(
                "country", Map.of("iso_code", country),
                "subdivisions", List.of(Map.of("iso_code", region), Map.of("iso_code", "county")),
                "city", Map.of("geoname_id", 1, "names", Map.of("de", "Stadt", "en", city)));
    }

    /** Ranges must not overlap. */
    public TinyMaxMind add(String range, Map<String, Object> place) throws IOException {
        int slash = range.indexOf('/');
        byte[] address = InetAddress.getByName(range.substring(0, slash)).getAddress();
        int top = (ipVersion == 4 ? 32 : 128) - 1;
        int last = 8 * address.length - Integer.parseInt(range.substring(slash + 1));
        BigInteger bits = new BigInteger(1, address);
        int[] node = nodes.get(0);
        for (int bit = top; bit > last; bit--) {
            int branch = bits.testBit(bit) ? 1 : 0;
            if (node[branch] == EMPTY) {
                node[branch] = nodes.size();
                nodes.add(new int[2]);
            }
            node = nodes.get(node[branch]);
        }
        node[bits.testBit(last) ? 1 : 0] = ~data.length();
        write(place, data);
        return this;
    }

    public byte[] toBytes() {
        ByteBuilder out = new ByteBuilder();
        for (int[] node : nodes) {
            for (int branch : node) {
                int target =
                        branch == EMPTY ? nodes.size() : branch > 0 ? branch : nodes.size() + SEPARATOR_BYTES + ~branch;
                out.appendByte(target >> 16).appendByte(target >> 8).appendByte(target);
            }
        }
        out.append(new byte[SEPARATOR_BYTES]).append(data.toArray());
        out.appendByte(0xAB).appendByte(0xCD).appendByte(0xEF).append("MaxMind.com");
        write(
                Map.of(
                        "binary_format_major_version",
                        (short) 2,
                        "binary_format_minor_version",
                        (short) 0,
                        "build_epoch",
                        1L,
                        "database_type",
                        type,
                        "description",
                        Map.of("en", "Made up for tests"),
                        "ip_version",
                        (short) ipVersion,
                        "languages",
                        List.of("en"),
                        "node_count",
                        nodes.size(),
                        "record_size",
                        (short) 24),
                out);
        return out.toArray();
    }

    private static void write(Object value, ByteBuilder out) {
        if (value instanceof Map<?, ?> map) {
            control(MAP, map.size(), out);
            new TreeMap<Object, Object>(map).forEach((key, item) -> {
                write(key, out);
                write(item, out);
            });
        } else if (value instanceof List<?> list) {
            control(ARRAY, list.size(), out);
            list.forEach(item -> write(item, out));
        } else if (value instanceof Number number) {
            control(number instanceof Short ? UINT16 : number instanceof Long ? UINT64 : UINT32, 2, out);
            out.appendByte(number.intValue() >> 8).appendByte(number.intValue());
        } else {
            byte[] text = value.toString().getBytes(UTF_8);
            control(STRING, Math.min(text.length, LONG_SIZE), out);
            if (text.length >= LONG_SIZE) {
                out.appendByte(text.length - LONG_SIZE);
            }
            out.append(text);
        }
    }

    /** A size of {@link #LONG_SIZE} says that the next byte has the rest. */
    private static void control(int kind, int size, ByteBuilder out) {
        if (kind <= MAP) {
            out.appendByte(kind << 5 | size);
        } else {
            out.appendByte(size).appendByte(kind - MAP);
        }
    }
}
